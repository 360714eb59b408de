"""Single parts, each beside its reference: `python -m benchmarks.parts`."""

from benchmarks.data import LEXICONS, parseme, parseme_files, sequoia, table
from benchmarks.timing import run_python, seconds
from tests.reference import nltk_classifier, written_out
from varide_core.corpus.labels import Labels
from varide_core.corpus.reading import parse_document
from varide_core.evaluation.scores import annotated_mwes, span_score
from varide_core.features.profile import Feature
from varide_core.lexicon.reading import read_lexicon
from varide_core.models.model import Resources, train
from varide_core.models.naive_bayes import NaiveBayes
from varide_core.models.settings import Settings

DELA = LEXICONS / "dela-fr" / "dict-fr-DELA"


def naive_bayes():
    corpus = parseme("EN")[0]
    model, own = train(corpus, Labels.of(corpus), Settings("nb"))
    labels, classifier = Labels.of(corpus).label(corpus, own.spans), model.variants.classifier
    given = model.variants.profile(corpus, own.spans, labels == 1)
    features, rows = [*map(Feature.decode, classifier.features)], written_out(classifier, *given)
    theirs = seconds(lambda: nltk_classifier(rows, labels).prob_classify_many(rows))
    ours = seconds(lambda: NaiveBayes.fit(features, *given, labels).log_odds(*given))
    yield "Naive Bayes: times as fast as NLTK's, on the same features", f"{theirs / ours:.0f}"


def dela():
    start = "from pathlib import Path; from varide_core.lexicon.reading import read_lexicon"
    taken, memory = run_python("-c", f"{start}; read_lexicon(Path({str(DELA)!r}))")
    yield "Loading DELA, start-up included", f"{taken:.1f} s, {memory} MB"
    training, _, test = sequoia()
    for joint in (False, True):
        times = []
        for lexicons in ([], [read_lexicon(DELA)]):
            model = train(test, Labels.of(test), Settings("crf", joint=joint), Resources(lexicons))[
                0
            ]
            times.append(
                min(seconds(lambda model=model: model.suggest(training)) for _ in range(3))
            )
        yield (
            f"{'Joint' if joint else 'Gappy'} tagging with DELA: share of the speed without",
            times[0] / times[1],
        )


def by_characters(corpus, mwes):
    """Each MWE as the offsets of its letters, spaces aside, which no tokeniser changes."""
    ends = [0]
    for form in corpus.form.tolist():
        ends.append(ends[-1] + len("".join(form.split())))
    return {
        tuple(at for word in mwe.words for at in range(ends[word], ends[word + 1])) for mwe in mwes
    }


def raw_text():
    training, test = parseme("EN")
    model = train(training, Labels.of(training), Settings())[0]
    lines = parseme_files("EN")[1].read_text("utf-8").splitlines()
    text = "\n\n".join(
        line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")
    )
    raw = parse_document("test.txt", text.encode(), pipeline="en_core_web_sm").corpus
    assert "".join("".join(raw.form.tolist()).split()) == "".join(
        "".join(test.form.tolist()).split()
    )
    gold = by_characters(test, annotated_mwes(test))
    scores = [
        span_score(gold, by_characters(own, model.suggest(own).mwes())).f1 for own in (raw, test)
    ]
    yield "English as raw text: share of the F1 with the gold parse", scores[0] / scores[1]


if __name__ == "__main__":
    table(["Part", "Figure"], (row for part in (dela, naive_bayes, raw_text) for row in part()))
