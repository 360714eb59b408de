"""A trained model, whatever its method."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import Labels
from varide_core.encoder.vectors import Encoder, open_encoder
from varide_core.errors import VarideError
from varide_core.features.association import Cooccurrence, Counts
from varide_core.lexicon.lexicon import Lexicon
from varide_core.models.dossier import Opinions
from varide_core.models.probes import WordProbe
from varide_core.models.ranker import Ranker
from varide_core.models.sequence import SequenceModel
from varide_core.models.settings import Settings
from varide_core.models.suggestions import Suggestions
from varide_core.models.tagger import Tagger, train_held_out
from varide_core.models.variants import VariantModel
from varide_core.packing import storable
from varide_core.progress import Progress, silent


@storable
@dataclass
class Model:
    settings: Settings
    variants: VariantModel
    """Every method has one, for the ABS/REL profile and its posterior."""
    sequence: SequenceModel | None = None
    ranker: Ranker | None = None
    adviser: Tagger | None = None
    """The CRF whose marginals the ranker weighs."""
    seed: "Model | None" = None
    probe: WordProbe | None = None

    @property
    def encoder(self) -> str:
        return self.probe.encoder if self.probe else ""

    def find_encoder(self, elsewhere: str = "") -> "Model":
        """Make sure that the model's encoder, if it has one, is at hand: perhaps `elsewhere`."""
        if self.probe:
            self.probe.encoder = elsewhere or self.probe.encoder
            open_encoder(self.probe.encoder, self.probe.identity)
        elif elsewhere:
            raise VarideError("This model was trained without an encoder. Leave out --encoder.")
        return self

    @property
    def tagger(self) -> Tagger | None:
        return self.sequence.tagger if self.sequence else self.adviser

    def suggest(self, corpus: Corpus, counts: Counts | None = None) -> Suggestions:
        """Scored candidates. The corpus's own annotation plays no part.

        Where `corpus` is a part of a larger text, `counts` are the co-occurrences in all of it.
        """
        variants = self.variants.suggest(corpus)
        reading = self.probe.read(corpus) if self.probe else None
        if self.sequence:
            return self.sequence.suggest(corpus, variants, reading)
        if self.ranker is None:
            return variants
        seed = self.seed.suggest(corpus) if self.seed else None
        opinions = Opinions(variants, self.adviser, None, seed, reading)
        if self.adviser:
            opinions.chain = self.adviser.chain(corpus, self.adviser.emissions(corpus, reading))
        return self.ranker.suggest(
            corpus, opinions, counts or self.ranker.counts(Cooccurrence.of(corpus))
        )


@dataclass
class Resources:
    """What training may draw on, beside the corpus."""

    lexicons: Sequence[Lexicon] = field(default_factory=list)
    seed: Model | None = None
    encoder: Encoder | None = None


def train(
    corpus: Corpus,
    labels: Labels,
    settings: Settings,
    resources: Resources | None = None,
    progress: Progress = silent,
) -> tuple[Model, Suggestions]:
    """The model, and its candidates in `corpus` itself.

    With `nb` and `full`, labelled candidates are scored as if they had been held out.
    """
    resources = resources or Resources()
    if settings.grammars:
        resources = replace(resources, lexicons=[*resources.lexicons, Lexicon.of_grammars()])
    progress(0.05, "Comparing variants")
    variants, suggestions = VariantModel.train(corpus, labels, settings)
    model = Model(settings, variants)
    if settings.method == "nb":
        return model, suggestions
    reading = None
    if resources.encoder:
        model.probe, reading = WordProbe.train(corpus, labels, resources.encoder, progress)
    progress(0.15, "Training the CRF")
    if settings.method == "crf":
        model.sequence = SequenceModel.train(corpus, labels, settings, resources.lexicons, reading)
        return model, model.sequence.suggest(corpus, suggestions, reading)
    model.seed = resources.seed
    model.adviser, chain = train_held_out(corpus, labels, settings, resources.lexicons, reading)
    seed = model.seed.suggest(corpus) if model.seed else None
    opinions = Opinions(suggestions, model.adviser, chain, seed, reading)
    model.ranker, suggestions = Ranker.train(
        corpus, labels, settings, resources.lexicons, opinions, progress
    )
    return model, suggestions
