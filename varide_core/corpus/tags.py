"""MWEs as one tag per word (Schneider et al. 2014).

`B` starts an MWE and `I` continues it; `W` continues it by a weak link. `O` is outside. The same
letters in lower case stand inside another MWE's gap. A `B` that nothing continues is a one-word MWE.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.categories import NO_CATEGORY, WEAK
from varide_core.corpus.codes import Mwe
from varide_core.corpus.spans import Words

TAGS = "OBIWobiw"
_FOLLOWERS = {"O": "OB$", "B": "IWob", "I": "OBIWob$", "o": "obIW", "b": "iw", "i": "iwobIW"}
_AFTER_ONE_WORD = {"B": "OB$", "b": "obIW"}


def grammar(one_word: bool) -> tuple[Array, Array, Array]:
    """Which tags may start a sentence, follow one another, and end a sentence."""
    after = [
        _FOLLOWERS[like] + _AFTER_ONE_WORD.get(like, "") * one_word
        for like in TAGS.replace("W", "I").replace("w", "i")
    ]
    allowed = np.array([[tag in followers for tag in f"{TAGS}$"] for followers in after])
    return allowed[0, :-1], allowed[:, :-1], allowed[:, -1]


def to_tags(length: int, mwes: Iterable[Mwe]) -> tuple[list[str], list[Mwe]]:
    """The tags of `length` words, and the MWEs that they cannot express, which are left out."""
    ordered = sorted(mwes, key=lambda mwe: (mwe.words[0], -len(mwe.words), mwe.category != WEAK))
    tags, lost = ["O"] * length, []
    weak_group: dict[int, Words] = {}
    for mwe in ordered:
        words = mwe.words
        stretch, is_weak = range(words[0], words[-1] + 1), mwe.category == WEAK and len(words) > 1
        now = {tags[word] for word in stretch}
        if now == {"O"} or (now == {"o"} and len(stretch) == len(words)):
            case = str.upper if now == {"O"} else str.lower
            tags[stretch.start : stretch.stop] = "o" * len(stretch)
            for word in words:
                tags[word] = case("B" if word == words[0] else "W" if is_weak else "I")
            weak_group |= dict.fromkeys(words if is_weak else (), words)
        elif not is_weak and _is_free_run(words, weak_group):
            for word in words:
                del weak_group[word]
            for word in words[1:]:
                tags[word] = "I" if tags[word].isupper() else "i"
        else:
            lost.append(mwe)
    return tags, lost


def _is_free_run(words: Words, weak_group: dict[int, Words]) -> bool:
    """Whether the words follow one another in a weak MWE, and are in no strong one yet."""
    group = weak_group.get(words[0], ())
    return (
        1 < len(words) < len(group)
        and all(weak_group.get(word) == group for word in words)
        and set(pairwise(words)) <= set(pairwise(group))
    )


def to_mwes(tags: Sequence[str]) -> list[Mwe]:
    """The inverse of `to_tags`, but for the categories of strong MWEs."""
    chains: list[list[list[int]]] = []  # each chain is a list of strongly linked runs
    last: dict[bool, list[list[int]]] = {}
    for word, tag in enumerate(tags):
        if tag in "Bb":
            chains.append([[word]])
            last[tag.isupper()] = chains[-1]
        elif tag in "Ii":
            last[tag.isupper()][-1].append(word)
        elif tag in "Ww":
            last[tag.isupper()].append([word])
    mwes = []
    for runs in chains:
        if len(runs) > 1:
            mwes.append(Mwe(tuple(word for run in runs for word in run), WEAK))
        mwes += [Mwe(tuple(run), NO_CATEGORY) for run in runs if len(run) > 1 or len(runs) == 1]
    return mwes
