"""ABS and REL features in a linguist's words."""

from varide_core.corpus.categories import NO_CATEGORY
from varide_core.features.profile import IRRELEVANT, Feature

FAMILIES = {
    "LemmNorm": "Expression",
    "typeMWE": "Category",
    "insertALL": "Insertions",
    "insert": "Insertions",
    "distSyn_VerbNoun": "Syntactic distance",
    "distSyn_2elts": "Syntactic distance",
    "typeSyn_VerbNoun": "Syntactic link",
    "typedistSyn_2elts": "Syntactic link",
    "lemma": "Lemmas",
    "morph": "Inflection",
    "depSyn": "Dependents",
}
_TAGS = {
    **{"ADJ": "adjective", "ADP": "adposition", "ADV": "adverb", "AUX": "auxiliary"},
    **{"CCONJ": "conjunction", "CONJ": "conjunction", "DET": "determiner", "NOUN": "noun"},
    **{"INTJ": "interjection", "NUM": "numeral", "PART": "particle", "PRON": "pronoun"},
    **{"PROPN": "proper noun", "PUNCT": "punctuation mark", "SCONJ": "subordinator"},
    **{"SYM": "symbol", "VERB": "verb"},
}
_RELATIONS = {
    **{"nsubj": "subject", "obj": "object", "iobj": "indirect object", "obl": "oblique"},
    **{"amod": "adjectival modifier", "advmod": "adverbial modifier", "det": "determiner"},
    **{"nmod": "nominal modifier", "nmod:poss": "possessive", "nummod": "numeral"},
    **{"case": "adposition", "aux": "auxiliary", "aux:pass": "passive auxiliary", "cop": "copula"},
    **{"nsubj:pass": "passive subject", "compound:prt": "particle", "mark": "subordinator"},
    **{"acl": "modifying clause", "acl:relcl": "relative clause", "advcl": "adverbial clause"},
    **{"ccomp": "complement clause", "xcomp": "open complement", "conj": "conjunct"},
    **{"cc": "coordinator", "punct": "punctuation mark", "expl": "expletive"},
}
_LINKS = {
    "direct": "one of {} depends directly on the other",
    "serial": "one of {} depends on the other only indirectly",
    "parallel": "neither of {} depends on the other",
}


def tag_name(tag: str) -> str:
    return _TAGS.get(tag, f"word tagged {tag}")


def relation_name(relation: str) -> str:
    return _RELATIONS.get(relation, f"“{relation}” dependent")


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def _component(role: str) -> str:
    tag, _, relation = role.partition("_")
    return f"the {tag_name(tag)}" + (f" ({relation})" if relation else "")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def describe_abs(feature: Feature, value: str) -> str:
    family, role, detail = feature
    pair = "the verb and the noun" if family.endswith("VerbNoun") else "the two words"
    if family == "LemmNorm":
        return f"the lemmas are {value.replace(',', ' + ')}"
    if family == "typeMWE":
        return (
            f"the expression is usually {value}"
            if value != NO_CATEGORY
            else "the expression has no category so far"
        )
    if family == "insertALL":
        return f"the gap holds {value.replace('-', ' ')}" if value else "nothing is inserted"
    if family == "insert":
        return (
            f"{_a(tag_name(detail)) if value == 'true' else f'no {tag_name(detail)}'} is inserted"
        )
    if family == "lemma":
        return f"{_component(role)} is “{value}”"
    if family == "morph":
        marking = f"no {detail}" if value == IRRELEVANT else f"{detail}={value}"
        return f"{_component(role)} has {marking}"
    if family == "depSyn":
        name = relation_name(detail)
        return f"{_component(role)} has {_a(name) if value == '1' else f'no {name}'}"
    if value == IRRELEVANT:
        return (
            "no verb–noun link in the tree" if "Verb" in family else "no two-word link in the tree"
        )
    if family.startswith("dist"):
        between = "no word" if value == "0" else plural(int(value), "word")
        return f"the tree has {between} between {pair}"
    return _LINKS[value].format(pair)


def describe_use(feature: Feature, value: str, rel: str, uses: int) -> str:
    """An ABS value, with what its REL twin says where that is news."""
    text, others = describe_abs(feature, value), plural(uses, "annotated use")
    if rel == "false":
        return f"{text}; never seen in its {others}"
    return f"{text}; attested among its {others}" if rel == "true" else text


def describe_rel(feature: Feature, value: str) -> str:
    family, role, detail = feature
    topic = {
        "insertALL": "what the gap holds",
        "insert": f"whether {_a(tag_name(detail))} is inserted",
        "lemma": f"the lemma of {_component(role)}",
        "morph": f"the {detail} of {_component(role)}",
        "depSyn": f"whether {_component(role)} has {_a(relation_name(detail))}",
    }.get(family, f"the {FAMILIES[family].lower()}")
    topic += " of verb and noun" if family.endswith("VerbNoun") else ""
    return f"{topic}: {'as in an' if value == 'true' else 'unlike every'} annotated use"
