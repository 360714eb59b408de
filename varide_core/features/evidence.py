"""All that the ranker knows of a candidate, sorted into topics that a card can name."""

from collections.abc import Iterator

import numpy as np

from varide_core.arrays import Array, logit, mix, take
from varide_core.features.anatomy import Anatomy
from varide_core.features.association import Counts, form_key, pair_and_parts

EXPRESSION, WORDS, SHAPE, FORM, CONTEXT = "expression", "words", "shape", "form", "context"
ASSOCIATION, PROFILE, LEXICON, CRF, ENCODER = "association", "profile", "lexicon", "crf", "encoder"
SEED, START, RIVALS, TOGETHER = "seed", "start", "rivals", "together"
TOPICS = (
    *(EXPRESSION, WORDS, SHAPE, FORM, CONTEXT, ASSOCIATION, PROFILE),
    *(LEXICON, CRF, ENCODER, SEED, START, RIVALS, TOGETHER),
)

Figure = tuple[str, Array, int]
"""A topic, a number for each candidate, and +1 or -1 if more can only speak for or against."""
Flags = tuple[str, Array, Array]
"""A topic, some candidates (perhaps repeated), and the key of something true of each."""


def rate_figures(kind: str, yes: Array, total: Array) -> Iterator[Figure]:
    is_shape = kind.startswith(("shape", "tags"))
    topic = (
        SHAPE
        if is_shape
        else EXPRESSION
        if kind.startswith(("expr", "content", "forms"))
        else WORDS
    )
    yield topic, (logit((yes + 0.05) / (total + 1)) + 3) / 2, +1
    yield topic, np.log1p(yes) / 2, +1
    yield topic, np.log1p(total - yes) / 3, -1


def association_figures(parts: Anatomy, counts: Counts) -> dict[str, Array]:
    corpus, spans, lemmas = parts.corpus, parts.spans, parts.corpus.norm_lemma.keys
    head, partner, is_pair = parts.head, parts.partner, spans.lengths > 1
    of_head, of_partner = counts.others(lemmas[head]), counts.others(lemmas[partner])
    pair = pair_and_parts(corpus, head, partner)
    together = counts.others(*pair) * is_pair
    expected = (of_head + 1) * (of_partner + 1) * 4 / counts.words
    relation = corpus.norm_deprel.keys[partner]
    with_partner = np.where(
        spans.words == partner[spans.owner], head[spans.owner], partner[spans.owner]
    )
    weakest = (
        spans.reduce(np.minimum, counts.others(*pair_and_parts(corpus, spans.words, with_partner)))
        * is_pair
    )
    return {
        "head": np.log((of_head + 1) * 1e4 / counts.words) / 2,
        "partner": np.log((of_partner + 1) * 1e4 / counts.words) / 2,
        "together": np.log1p(together),
        "weakest link": np.log1p(weakest),
        "attraction": np.log((together + 0.3) / (expected + 0.3)) * is_pair,
        "partner's loyalty": together / (of_partner + 1),
        "head's loyalty": together / (of_head + 1),
        "fixed form": counts.others(form_key(corpus, partner, head), *pair)
        * is_pair
        / (together + 1),
        "head takes this relation": counts.others(mix(lemmas[head], relation, 1), lemmas[head])
        / (of_head + 1),
        "partner has this relation": counts.others(
            mix(lemmas[partner], relation, 2), lemmas[partner]
        )
        / (of_partner + 1),
    }


def structure_figures(parts: Anatomy) -> Iterator[Figure]:
    spans = parts.spans
    item, dependents = parts.outside_dependents()
    yield SHAPE, np.log1p(spans.gap), 0
    yield SHAPE, spans.lengths / 2, 0
    yield SHAPE, np.minimum(spans.reduce(np.add, (~parts.attachments).astype(int)) - 1, 2), -1
    yield CONTEXT, np.log1p(np.bincount(spans.owner[item], ~parts.heads[item], len(spans))), 0
    yield FORM, parts.corpus.form.test(str.istitle)[parts.partner], 0


def flags(parts: Anatomy) -> Iterator[Flags]:
    corpus, spans, kinds = parts.corpus, parts.spans, parts.kinds
    everyone, owner, words = np.arange(len(spans)), spans.owner, spans.words
    lemmas, pos, relations = corpus.norm_lemma.keys, corpus.pos.keys, corpus.norm_deprel.keys
    head, partner, is_single = parts.head, parts.partner, spans.lengths == 1
    roles = mix(parts.tags, parts.heads, is_single[owner])

    yield EXPRESSION, everyone, parts.expression
    for kind in ("head", "head with function words", "other words"):
        yield WORDS, everyone, kinds[kind]
    yield WORDS, everyone, mix(lemmas[head], relations[partner])
    yield WORDS, everyone, mix(lemmas[head], corpus.affix(-3)[partner])
    yield WORDS, owner, mix(parts.lemmas, roles)
    yield WORDS, owner, mix(parts.lemmas, parts.relations)
    for size in (2, 4, -2, -4):
        yield WORDS, owner, mix(corpus.affix(size)[words], roles)
    for keys in (parts.shape, parts.pos_norm, kinds["tags"], mix(parts.gap, spans.lengths)):
        yield SHAPE, everyone, keys
    yield SHAPE, owner, mix(roles, parts.relations, np.sign(words - head[owner]) + 1)

    yield SHAPE, everyone, mix(lemmas[head], parts.order, parts.gap)
    yield FORM, everyone, mix(lemmas[head], corpus.feats.keys[partner])
    yield FORM, everyone, mix(corpus.norm_form.keys[head], parts.pos_norm)
    item, features = corpus.morphology_of(words)
    _, attributes, values = corpus.morphology
    yield FORM, owner[item], mix(roles[item], attributes.keys[features], values.keys[features])
    yield FORM, owner, mix(roles, corpus.xpos.keys[words])
    yield FORM, owner, mix(roles, corpus.norm_form.map(lambda form: form[-2:]).keys[words])
    yield (
        FORM,
        owner,
        mix(
            roles,
            corpus.norm_form.keys[words] == parts.lemmas,
            corpus.form.test(str.istitle)[words],
        ),
    )

    item, dependents = parts.outside_dependents()
    yield CONTEXT, owner[item], mix(roles[item], relations[dependents])
    placed = mix(parts.heads[item], relations[dependents])
    side = np.sign(dependents - words[item]) + 1
    yield CONTEXT, owner[item], mix(lemmas[head][owner[item]], placed)
    yield CONTEXT, owner[item], mix(parts.shape[owner[item]], placed, pos[dependents], side)
    small = np.isin(pos[dependents], parts.closed)
    yield CONTEXT, owner[item[small]], mix(roles[item[small]], lemmas[dependents[small]])
    yield CONTEXT, everyone, mix(pos[head], relations[head])
    gapped, inserted = spans.inserted()
    near = inserted - spans.first[gapped] < 6
    yield CONTEXT, gapped[near], mix(parts.order[gapped[near]], pos[inserted[near]])
    for edge, step in ((spans.first, -1), (spans.last, 1)):
        beside = corpus.neighbour(edge, step)
        yield CONTEXT, everyone, mix(pos[edge], take(pos, beside))
        yield CONTEXT, everyone, mix(pos[edge], take(lemmas, beside))
        yield CONTEXT, everyone, mix(lemmas[head], take(pos, beside))
