"""PARSEME's `# metadata` comments: who annotated an MWE, and what they remarked."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

METADATA = re.compile(r"# *metadata *=(.*)")
Item = dict[str, Any]


def metadata_line(item: Item) -> str:
    return f"# metadata = {json.dumps(item, ensure_ascii=False)}"


def read_metadata(lines: Iterable[str]) -> Iterator[Item]:
    for match in filter(None, map(METADATA.match, lines)):
        with suppress(ValueError, RecursionError):  # then it is just a comment
            if isinstance(item := json.loads(match[1]), dict):
                yield item


def remarks(item: Item) -> Iterator[Item]:
    """The item if it is a comment, and the comments under it."""
    if item.get("text"):
        yield item
    for nested in item["nested"] if isinstance(item.get("nested"), list) else ():
        if isinstance(nested, dict):
            yield from remarks(nested)
