"""What MWEs tend to look like in any language with Universal Dependencies: the cold start."""

from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans


@dataclass(frozen=True)
class Construction:
    description: str
    category: str
    log_odds: float
    """How likely an instance is to be an MWE, before anything else is known."""


CONSTRUCTIONS = {
    "particle": Construction("a verb with its particle", "VPC.full", 0.3),
    "compound": Construction("a compound verb", "LVC.full", 0.5),
    "reflexive": Construction("a verb with a reflexive", "IRV", -0.8),
    "prefixed": Construction("a verb that starts with a particle", "VPC.full", -1.2),
    "object": Construction("a verb with its object", "LVC.full", -2.8),
    "neighbour": Construction("a verb with the word beside it", "LVC.full", -3.6),
    "argument": Construction("a verb with a noun", "LVC.full", -4.6),
    "verbs": Construction("two verbs", "VID", -4.2),
    "phrase": Construction("a verb with a prepositional phrase", "VID", -4.6),
    "fixed object": Construction("a verb with an object and its determiner", "VID", -5.0),
}


def has_ud_tags(corpus: Corpus) -> bool:
    """Whether the constructions apply: verbs are tagged as in UD, and parsed."""
    return bool((corpus.pos.test("VERB".__eq__) & (corpus.head >= 0)).any())


def find_constructions(corpus: Corpus) -> tuple[Spans, Array]:
    """Instances, and each one's place in `CONSTRUCTIONS`. The likelier kinds come first."""
    index, head = np.arange(len(corpus)), corpus.head

    def related(*relations: str) -> Array:
        return corpus.norm_deprel.test(
            lambda name: name in relations or name.partition(":")[0] in relations
        )

    def tagged(*tags: str) -> Array:
        return corpus.pos.test(tags.__contains__)

    def of(heads: Array) -> Array:
        return np.append(heads, False)[head]

    verb, noun = tagged("VERB"), tagged("NOUN")
    particle = of(verb) & related("compound:prt")
    reflexive = corpus.feats.test(lambda feats: "Reflex=Yes" in feats) | related("expl:pv")
    is_object = of(verb) & noun & related("obj")
    argument = of(verb) & noun & related("obl", "nmod", "nsubj:pass")
    has_case = np.isin(index, head[related("case")])
    pairs = {
        "particle": particle,
        "compound": of(verb) & related("compound"),
        "reflexive": of(verb) & reflexive & ~related("det", "nsubj"),
        "object": is_object,
        "neighbour": of(verb)
        & tagged("NOUN", "ADJ", "ADV", "ADP")
        & (abs(head - index) == 1)
        & ~has_case,
        "argument": (argument & ~has_case) | (verb & of(noun) & related("acl")),
        "verbs": of(verb) & verb & related("xcomp") & (abs(head - index) <= 2),
    }
    rows = {name: np.column_stack([index[mask], head[mask]]) for name, mask in pairs.items()}
    for name, mask in (
        ("phrase", of(argument) & related("case")),
        ("fixed object", of(is_object) & related("det")),
    ):
        rows[name] = np.column_stack([index[mask], head[mask], head[head[mask]]])
    particles = tuple(corpus.norm_form.select(particle).compact().values)
    verbs = set(corpus.norm_lemma.select(verb).compact().values)

    def is_prefixed(lemma: str) -> bool:
        return lemma.startswith(particles) and any(
            lemma.startswith(first) and lemma[len(first) :] in verbs for first in particles
        )

    rows["prefixed"] = index[verb & corpus.norm_lemma.test(is_prefixed), None]
    parts = [Spans.from_rows(np.sort(rows[name], axis=1)) for name in CONSTRUCTIONS]
    return Spans.concatenate(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts])
