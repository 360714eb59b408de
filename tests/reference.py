"""NLTK's naive Bayes on the same features, for tests and benchmarks to compare with."""

from collections import defaultdict

from nltk import ELEProbDist, FreqDist, NaiveBayesClassifier


def written_out(classifier, profiles, comparison):
    return [
        {
            f"{seen.kind}_{seen.feature.name}": seen.value
            for seen in classifier.observe(profiles, comparison, row)
        }
        for row in range(len(profiles))
    ]


def nltk_classifier(features, labels):
    """As NLTK's own `train`, but an absent feature is not counted as having the value None."""
    counts, values = defaultdict(FreqDist), defaultdict(set)
    known = [(row, int(label)) for row, label in zip(features, labels, strict=True) if label >= 0]
    for row, label in known:
        for name, value in row.items():
            counts[label, name][value] += 1
            values[name].add(value)
    likelihoods = {
        (label, name): ELEProbDist(counts[label, name], bins=len(values[name]))
        for name in values
        for label in (0, 1)
    }
    return NaiveBayesClassifier(ELEProbDist(FreqDist(label for _, label in known)), likelihoods)
