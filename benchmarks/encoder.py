"""What the default encoder adds, and costs: `python -m benchmarks.encoder`. Run `varide download` first."""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.accuracy import measure
from benchmarks.data import english_lexicons, parseme, streusle, table
from benchmarks.timing import seconds
from varide_core.corpus.labels import Labels
from varide_core.encoder.vectors import Encoder
from varide_core.encoder.weights import DEFAULT, locate
from varide_core.evaluation.scores import annotated_mwes
from varide_core.evaluation.segmentation import link_f1
from varide_core.models.model import Resources, train
from varide_core.models.settings import Settings

LANGUAGES = ("EN", "DE", "GA", "FA")


def gains(encoder):
    rows = []
    for language in LANGUAGES:
        plain, helped = (measure(language, "full", Resources(encoder=e)) for e in (None, encoder))
        rows.append([plain[0], helped[0], plain[2], helped[2]])
        yield language, *rows[-1]
    yield "Mean", *np.mean(rows, axis=0)


def encoding_speed():
    import torch
    from transformers import AutoModel, AutoTokenizer

    corpus = parseme("EN")[1].select(np.arange(1000, 1320))
    sentences = [
        part.tolist() for part in np.split(np.array(corpus.form.tolist()), corpus.offsets[1:-1])
    ]
    tokeniser, model = (
        kind.from_pretrained(locate(DEFAULT)) for kind in (AutoTokenizer, AutoModel)
    )

    @torch.inference_mode()
    def plainly():
        for start in range(0, len(sentences), 32):
            batch = sentences[start : start + 32]
            model(**tokeniser(batch, is_split_into_words=True, padding=True, return_tensors="pt"))

    with tempfile.TemporaryDirectory() as cache:
        (fresh := Encoder(DEFAULT, Path(cache))).vectors(parseme("EN")[0].select(np.arange(2)))
        return seconds(plainly) / seconds(lambda: fresh.vectors(corpus))


def others(encoder):
    training, test = streusle()
    resources = Resources(english_lexicons(), encoder=encoder)
    for method in ("full", "crf"):
        model = train(training, Labels.of(training), Settings(method), resources)[0]
        yield (
            f"STREUSLE, `{method}`: link-based F1, with the English resources",
            link_f1(annotated_mwes(test), model.suggest(test).mwes()),
        )
    yield "Encoding: times as fast as the whole model, in batches of 32", encoding_speed()
    corpus = parseme("EN")[0]
    plain, helped = (
        min(
            seconds(lambda e=e: train(corpus, Labels.of(corpus), Settings(), Resources(encoder=e)))
            for _ in range(2)
        )
        for e in (None, encoder)
    )
    yield "Retraining from cached vectors: times as long as without", helped / plain


if __name__ == "__main__":
    table(
        ["Test set", "F1", "With the encoder", "Unseen F1", "With the encoder"],
        gains(Encoder(DEFAULT)),
    )
    table(["Measure", "Figure"], others(Encoder(DEFAULT)))
