"""spaCy's pipelines: which there are, and getting one."""

import importlib
import re
import subprocess
import sys
from functools import lru_cache
from importlib.metadata import entry_points
from typing import Any

from varide_core.errors import VarideError

_NEWS = (
    "Catalan ca, Croatian hr, Danish da, Dutch nl, Finnish fi, French fr, German de, Greek el, "
    "Italian it, Japanese ja, Korean ko, Lithuanian lt, Macedonian mk, Norwegian nb, Polish pl, "
    "Portuguese pt, Romanian ro, Russian ru, Slovene sl, Spanish es, Swedish sv, Ukrainian uk"
)
AVAILABLE = {"en_core_web_sm": "English", "zh_core_web_sm": "Chinese"} | {
    f"{code}_core_news_sm": language for language, code in map(str.split, _NEWS.split(", "))
}


def installed() -> list[str]:
    importlib.invalidate_caches()
    return sorted(entry.name for entry in entry_points(group="spacy_models"))


def install(name: str) -> None:
    command = [sys.executable, "-m", "spacy", "download", name]
    try:
        failed = subprocess.run(command, capture_output=True, timeout=600).returncode
    except subprocess.TimeoutExpired:
        failed = True
    if failed or name not in installed():
        raise VarideError(
            f"{name} could not be installed. Check the connection, or run: {subprocess.list2cmdline(command)}"
        )


@lru_cache(maxsize=2)
def load(name: str) -> Any:
    """A pipeline; for a language code or "", only a tokeniser and sentence boundaries."""
    import spacy

    try:
        is_blank = re.fullmatch(r"[a-z]{0,3}", name)
        nlp = spacy.blank(name or "xx") if is_blank else spacy.load(name, exclude=["ner"])
    except (OSError, ImportError):
        have = ", ".join(installed()) or "none"
        raise VarideError(
            f"spaCy cannot load “{name}” (installed: {have}). Try: python -m spacy download {name}"
        ) from None
    if not {"parser", "senter", "sentencizer"} & set(nlp.pipe_names):
        nlp.add_pipe("sentencizer")
    return nlp
