"""PARSEME's categories. A file or a project may use any others."""

NOT_MWE = "NotMWE"
TODO = "TODO"
NO_CATEGORY = "MWE"
WEAK = "weak"
"""A collocation, joined by the weak links of STREUSLE's scheme."""

EDITION_1 = {
    "VID": "Verbal idiom: swapping a word or its form changes the meaning unexpectedly",
    "LVC.full": "The noun names the event or state; the verb adds next to nothing",
    "LVC.cause": "The noun names the event or state; the verb adds only who causes it",
    "IRV": "The verb needs its reflexive, or means something else with it",
    "VPC.full": "The particle gives the verb a new meaning",
    "VPC.semi": "The verb keeps its meaning; the particle adds one that is not spatial",
    "MVC": "Two verbs that work as a single predicate",
    "IAV": "The verb needs its adposition, or means something else with it",
    "LS.ICV": "The verb needs a clitic that is not reflexive",
}
_VERBAL_2 = {name.replace("VPC", "IVPC"): text for name, text in EDITION_1.items()}
_GENERAL_2 = [name for name in _VERBAL_2 if not name.startswith("LS.")]
EDITION_2 = {
    **_VERBAL_2,
    "NID": "Idiom that works as a noun",
    "PronID": "Idiom that works as a pronoun",
    "AdjID": "Idiom that works as an adjective",
    "AdvID": "Idiom that works as an adverb",
    "AdpID": "Idiom that works as an adposition",
    "ConjID": "Idiom that works as a conjunction",
    "DetID": "Idiom that works as a determiner",
    "IntjID": "Idiom that works as an interjection",
    **{f"NV.{name}": f"Nominal made from a {name}" for name in _GENERAL_2},
    **{f"AV.{name}": f"Adjective or adverb made from a {name}" for name in _GENERAL_2},
}
PRESETS = {"PARSEME 1.1–1.3": EDITION_1, "PARSEME 2.0": EDITION_2}
KNOWN = {name.lower(): name for name in [*EDITION_1, *EDITION_2, NOT_MWE, TODO]}


def standard_spelling(category: str) -> str:
    return KNOWN.get(category.lower(), category)


def is_writable(category: str) -> bool:
    """Whether the MWE column can hold this name."""
    return bool(category) and category.isprintable() and not set(category) & set(" ;:")
