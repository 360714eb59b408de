"""VarIDE from Python: read, train, tag, explain, evaluate. docs/python.md has examples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path

import pandas as pd

from varide_core.arrays import find
from varide_core.corpus.cupt import parse_cupt
from varide_core.corpus.document import Block, Document
from varide_core.corpus.labels import Labels
from varide_core.corpus.reading import parse_document, read_document
from varide_core.corpus.shelf import Shelf
from varide_core.corpus.spans import Spans
from varide_core.corpus.surface import Surface
from varide_core.encoder.vectors import Encoder
from varide_core.errors import VarideError
from varide_core.evaluation import scores
from varide_core.files import write_whole
from varide_core.lexicon.reading import read_lexicon
from varide_core.models import model
from varide_core.models.explanation import explain
from varide_core.models.model_file import dump_model, load_model
from varide_core.models.reasons import reasons
from varide_core.models.settings import Settings
from varide_core.models.tables import candidates_table, places_table
from varide_core.tagging.work import tag_document

__all__ = ["Model", "Sentence", "Text", "VarideError", "evaluate", "load", "parse", "read", "train"]
AnyPath = str | PathLike[str]


@dataclass
class Sentence:
    """Displays itself in a notebook, with its MWEs marked."""

    _block: Block

    @property
    def words(self) -> list[str]:
        return Surface.of(self._block).forms

    @property
    def mwes(self) -> list[tuple[tuple[int, ...], str]]:
        """Each MWE's word positions, from 1, and its category."""
        return [(tuple(word + 1 for word in mwe.words), mwe.category) for mwe in self._block.mwes()]

    def _listing(self) -> str:
        words = self.words
        return "; ".join(
            f"{' '.join(words[at - 1] for at in own)} ({name})" for own, name in self.mwes
        )

    def __repr__(self) -> str:
        return " ".join(self.words) + f" [{self._listing()}]" * bool(self.mwes)

    def _repr_html_(self) -> str:
        marked = {at for own, _ in self.mwes for at in own}
        return f"{Surface.of(self._block).html(marked)}<small>{escape(self._listing())}</small>"


class Text:
    """One file's sentences. `text[0]` is the first; tables count sentences from 1."""

    def __init__(self, document: Document) -> None:
        self._document, self._corpus, self._shelf = document, document.corpus, Shelf([document])

    def __len__(self) -> int:
        return self._corpus.sentence_count

    def __getitem__(self, index: int) -> Sentence:
        return Sentence(self._document.block(range(len(self))[index]))

    def __iter__(self) -> Iterator[Sentence]:
        return map(self.__getitem__, range(len(self)))

    def mwes(self) -> pd.DataFrame:
        spans, categories = Labels.of(self._corpus).annotated()
        return places_table(self._shelf, spans).assign(category=categories.tolist())

    def write(self, path: AnyPath) -> None:
        """As `.cupt`."""
        write_whole(Path(path), self._document.source.tobytes())


class Model:
    def __init__(self, trained: model.Model) -> None:
        self._model = trained

    def tag(self, text: Text) -> Text:
        """The text, with the model's annotation in place of its own."""
        return Text(
            parse_cupt(text._document.name, tag_document(self._model, text._document).decode())
        )

    def candidates(self, text: Text) -> pd.DataFrame:
        """The ranked queue."""
        return candidates_table(text._shelf, self._model.suggest(text._corpus).ranked())

    def explain(self, text: Text, sentence: int, words: Sequence[int] | str) -> pd.DataFrame:
        """The evidence on a row of `candidates`. With `full`, it adds up to the confidence's log-odds."""
        positions = sorted(map(int, words.split(",") if isinstance(words, str) else words))
        place, found = text._shelf.locate(0, sentence, positions), self._model.suggest(text._corpus)
        spans = Spans.of([place[1]] if place and positions else [])
        for row in find(found.spans.keys, spans.keys):
            if row >= 0:
                profile = explain(self._model.variants, text._corpus, spans, Spans.of([]))[0]
                evidence = reasons(text._corpus, found, row) or profile.strongest(
                    +1
                ) + profile.strongest(-1)
                return pd.DataFrame(evidence, columns=["evidence", "weight"])
        raise VarideError(f"Words {words} of sentence {sentence} are not among the candidates.")

    def save(self, path: AnyPath) -> None:
        write_whole(Path(path), dump_model(self._model))


def read(path: AnyPath, *, encoding: str = "utf-8", pipeline: str = "") -> Text:
    """A file in any supported format. `pipeline` is spaCy's, for raw text."""
    return Text(read_document(Path(path), encoding, pipeline))


def parse(raw: str, *, pipeline: str = "") -> Text:
    """Raw text, through a spaCy pipeline or else only cut into words."""
    return Text(parse_document("text.txt", raw.encode(), pipeline=pipeline))


def train(
    *texts: Text, method: str = "full", lexicons: Sequence[AnyPath] = (), encoder: str = ""
) -> Model:
    corpus = Shelf([text._document for text in texts]).corpus
    if not len(corpus.mwes) and not lexicons:
        raise VarideError("There is no annotated MWE to learn from.")
    resources = model.Resources([read_lexicon(Path(path)) for path in lexicons])
    resources.encoder = Encoder(encoder) if encoder else None
    return Model(model.train(corpus, Labels.of(corpus), Settings(method), resources)[0])


def load(path: AnyPath, *, encoder: str = "") -> Model:
    """`encoder` says where the model's encoder is, if not where it was in training."""
    return Model(load_model(Path(path)).find_encoder(encoder))


def evaluate(gold: Text, predicted: Text, *training: Text) -> pd.DataFrame:
    """The official scores, indexed by part ("Global", a category, …) and "mwe_based" or "token_based"."""
    scores.require_same_text(gold._document, predicted._document)
    known = Shelf([text._document for text in training]).corpus if training else None
    report = scores.evaluate(
        gold._corpus, scores.annotated_mwes(predicted._corpus), known
    ).as_dict()
    rows = {(part, kind): score for part, kinds in report.items() for kind, score in kinds.items()}
    return pd.DataFrame.from_dict(rows, orient="index")
