"""A project's categories, each with a key, a colour and a reminder."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from re import fullmatch
from typing import Any

from varide_core.corpus.categories import (
    EDITION_1,
    EDITION_2,
    NO_CATEGORY,
    NOT_MWE,
    TODO,
    standard_spelling,
)
from varide_core.errors import VarideError
from varide_core.project.steps import check_category

KEYS = "1234567890QWIOPDFGHJKLV"
"""The keys that no action uses."""
_COLOURS = (
    *("#d55e00", "#0072b2", "#3aa0d8", "#009e73", "#b0569b"),
    *("#8a6fd1", "#b8860b", "#5f8a1e", "#c23b5a", "#6b7f8e"),
)
_REMINDERS = EDITION_1 | EDITION_2


@dataclass
class Category:
    name: str
    key: str = ""
    colour: str = _COLOURS[-1]
    reminder: str = ""
    link: str = ""


def extend(categories: list[Category], names: Iterable[str]) -> list[Category]:
    """The categories, followed by those of `names` that are new, on keys still free."""
    extended = {category.name: category for category in categories}
    for name in names:
        if name not in extended and name not in (NOT_MWE, TODO):
            taken = {category.key for category in extended.values()}
            key = next((key for key in KEYS if key not in taken), "")
            colour = _COLOURS[len(extended) % len(_COLOURS)]
            extended[name] = Category(name, key, colour, _REMINDERS.get(name, ""))
    return list(extended.values())


def first_categories(met: list[str]) -> list[Category]:
    """The PARSEME edition that the files follow, if any, and whatever else they use."""
    names = set(met) - {NOT_MWE, TODO}
    if names and not names & _REMINDERS.keys():
        return extend([], met)
    return extend([], [*(EDITION_2 if names & (EDITION_2.keys() - EDITION_1) else EDITION_1), *met])


def with_preset(categories: list[Category], preset: Iterable[str]) -> list[Category]:
    """The preset's categories, then the project's own. Guideline links are kept."""
    links = {category.name: category.link for category in categories}
    own = [replace(category, key="") for category in categories if category.name not in _REMINDERS]
    return [replace(new, link=links.get(new.name, "")) for new in extend([], preset)] + own


def proposable(name: str, names: Collection[str]) -> str:
    """A model's category as a project with these `names` has it; "" if the model has none."""
    if name in names:
        return name
    if name.startswith("VPC.") and f"I{name}" in names:
        return f"I{name}"
    return "" if name == NO_CATEGORY else name


def from_rows(rows: Iterable[Mapping[Any, str]]) -> list[dict[str, str]]:
    """Categories as someone typed them into a table, checked and ready to store."""
    filled = ({name: cell.strip() for name, cell in row.items() if cell.strip()} for row in rows)
    categories = [
        Category(**row | {"name": standard_spelling(row.get("name", ""))}) for row in filled if row
    ]
    _check(categories)
    return [asdict(category) for category in categories]


def _check(categories: list[Category]) -> None:
    for at, category in enumerate(categories):
        check_category(category.name)
        if any(other.name == category.name for other in categories[:at]):
            raise VarideError(f"{category.name} is listed twice.")
        if category.key and any(other.key == category.key for other in categories[:at]):
            raise VarideError(f"Two categories have the key {category.key}.")
        if category.key not in ("", *KEYS):
            raise VarideError(f"{category.name}: the key must be one of {' '.join(KEYS)}.")
        if not fullmatch(r"#[0-9a-fA-F]{6}", category.colour):
            raise VarideError(f"{category.name}: write the colour like #0072b2.")
        if not fullmatch(r"(https?://\S+)?", category.link):
            raise VarideError(f"{category.name}: the link must start with https://.")
