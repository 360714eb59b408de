"""A trained model, whatever its method."""

from dataclasses import dataclass

from varide_core.corpus.corpus import Corpus
from varide_core.corpus.labels import Labels
from varide_core.models.settings import Settings
from varide_core.models.suggestions import Suggestions
from varide_core.models.variants import VariantModel
from varide_core.packing import storable
from varide_core.progress import Progress, silent


@storable
@dataclass
class Model:
    settings: Settings
    variants: VariantModel

    def suggest(self, corpus: Corpus) -> Suggestions:
        """Scored candidates. The corpus's own annotation plays no part."""
        return self.variants.suggest(corpus)


def train(
    corpus: Corpus, labels: Labels, settings: Settings, progress: Progress = silent
) -> tuple[Model, Suggestions]:
    """The model, and its candidates in `corpus` itself, labelled ones scored as if held out."""
    progress(0.1, "Comparing variants")
    variants, suggestions = VariantModel.train(corpus, labels, settings)
    return Model(settings, variants), suggestions
