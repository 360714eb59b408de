"""Published lexicons with one entry on each line. A parser raises ValueError on a bad line."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from varide_core.lexicon.lexicon import CLUSTERS, DICTIONARY, LIST, Entry

_DELA = re.compile(
    r"((?:[^,\\]+|\\.)++),(?:[^.\\]+|\\.)*+\.([A-Za-z][A-Za-z0-9]*)(?:[+:]\S.*)?\s*$"
)
_WORDNET_POS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


def _dela(line: str) -> Entry:
    if not (match := _DELA.match(line)):
        raise ValueError("a DELA entry is written form,lemma.POS")
    return Entry(match[1].replace("\\", ""), match[2], match[2] == "V")


def _lefff(line: str) -> Entry:
    if line.count("\t") < 2:
        raise ValueError("a Lefff entry has a form, a category and a lemma, separated by tabs")
    form, category, _ = line.split("\t", 2)
    return Entry(form.partition("__")[0], category, category == "v")


def _wordnet(line: str) -> Entry | None:
    if line.startswith("  "):  # the licence
        return None
    lemma, pos, *_ = *line.split(" ", 2), ""
    if pos not in _WORDNET_POS:
        raise ValueError("a WordNet entry starts with a lemma, then n, v, a or r")
    return Entry(lemma.replace("_", " "), _WORDNET_POS[pos], pos == "v")


def _json_line(line: str) -> Entry:
    try:
        entry = json.loads(line)
        words = entry.get("lemmas") or entry.get("words") or [entry["verblemma"], entry["noun"]]
        text, label = (
            words if isinstance(words, str) else " ".join(words),
            str(entry.get("label", "")),
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError('an entry is a JSON object with "lemmas" or "words"') from None
    category = label.partition(":")[0].strip("_")
    return Entry(text, category, not category.startswith(("N", "RB", "JJ")))


def _cluster(line: str) -> Entry:
    path, word, *_ = *line.split("\t"), ""
    if not word or path.strip("01"):
        raise ValueError("a cluster line has a bit string and a word, separated by a tab")
    return Entry(word, path)


@dataclass(frozen=True)
class LineFormat:
    kind: str
    signature: str
    """What most of its lines start like."""
    parse: Callable[[str], Entry | None]


FORMATS = (
    LineFormat(LIST, r"\s*\{", _json_line),
    LineFormat(DICTIONARY, r"\S+ [nvar] \d+ \d+ |  \d+ ", _wordnet),
    LineFormat(CLUSTERS, r"[01]+\t[^\t]+\t\d+\s*$", _cluster),
    LineFormat(DICTIONARY, r"[^\t]+\t[a-z][a-zA-Z_]*\t[^\t]+\t[A-Za-z0-9_]*$", _lefff),
    LineFormat(
        DICTIONARY,
        r"([^,\\\t]|\\.)+,([^.\\,]|\\.)*\.(?!full|semi|cause)[A-Z]+([+:]|\s*$)(?<!\.ICV)",
        _dela,
    ),
)
