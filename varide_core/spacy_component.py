"""`nlp.add_pipe("varide", config={"model": PATH})`. spaCy finds it by an entry point."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from varide_core.models.model import Model

_STORED = "varide.model"
Doc.set_extension("mwes", default=None, force=True)


class Component:
    """Sets `doc._.mwes`. A span cannot have a gap, so `doc.spans["varide"]` has one for each
    piece of an MWE, all with the MWE's place in `doc._.mwes` as their `id_`."""

    def __init__(self, model: str) -> None:
        self._path = Path(model)

    @cached_property
    def _data(self) -> bytes:
        return self._path.read_bytes()  # late, since a saved pipeline brings its own copy

    @cached_property
    def _model(self) -> "Model":
        from varide_core.models.model_file import parse_model

        return parse_model(self._path.name, self._data)

    def __call__(self, doc: Doc) -> Doc:
        # spaCy imports this module whenever it makes a pipeline, so it must load quickly.
        from varide_core.corpus.cupt import parse_cupt
        from varide_core.corpus.formats.drafts import to_cupt
        from varide_core.corpus.formats.raw_text import sentences_of

        doc._.mwes, doc.spans["varide"] = [], []
        if not (sentences := list(sentences_of(doc, doc.text))):
            return doc
        tokens = [token.i for _, own in sentences for token in own]
        found = self._model.suggest(
            parse_cupt("text", to_cupt("text", (draft for draft, _ in sentences))).corpus
        )
        for number, (mwe, confidence) in enumerate(
            zip(found.mwes(), found.confidence[found.chosen], strict=True)
        ):
            own = [tokens[word] for word in mwe.words]
            doc._.mwes.append(
                {"tokens": own, "category": mwe.category, "confidence": float(confidence)}
            )
            starts, ends = ([at for at in own if at + step not in own] for step in (-1, 1))
            for start, end in zip(starts, ends, strict=True):
                doc.spans["varide"].append(
                    Span(doc, start, end + 1, mwe.category, span_id=str(number))
                )
        return doc

    def to_bytes(self, **options: Any) -> bytes:
        return self._data

    def from_bytes(self, data: bytes, **options: Any) -> "Component":
        self._data = data
        vars(self).pop("_model", None)
        return self

    def to_disk(self, path: Path, **options: Any) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / _STORED).write_bytes(self._data)

    def from_disk(self, path: Path, **options: Any) -> "Component":
        return self.from_bytes((Path(path) / _STORED).read_bytes())


@Language.factory("varide")
def make_component(nlp: Language, name: str, model: str) -> Component:
    return Component(model)
