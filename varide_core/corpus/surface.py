"""A sentence as it is shown."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from html import escape

from varide_core.corpus.document import Block


@dataclass
class Surface:
    forms: list[str]
    spaces: list[bool]
    """Whether a space follows each word."""
    tokens: list[tuple[int, int, str]]
    """Multiword tokens: first and last word, from 1, and the form in the text."""

    @classmethod
    def of(cls, block: Block) -> "Surface":
        surface, token_end, token_space = cls([], [], []), 0, True
        for row in block.rows.values():
            number, spaced = row["ID"].strip(), "SpaceAfter=No" not in row.get("MISC", "")
            place = len(surface.forms) + 1
            if number.isdigit():
                surface.forms.append(row["FORM"])
                surface.spaces.append(
                    token_space if place == token_end else spaced or place < token_end
                )
            elif "-" in number:
                first, last = map(int, number.split("-"))
                token_end, token_space = place + last - first, spaced
                surface.tokens.append((place, token_end, row["FORM"]))
        return surface

    @property
    def is_right_to_left(self) -> bool:
        directions = [unicodedata.bidirectional(form[0]) for form in self.forms if form]
        return directions.count("R") + directions.count("AL") > directions.count("L")

    def html(self, marked: Collection[int]) -> str:
        """An escaped paragraph, with the words at these positions, from 1, marked."""
        text = "".join(
            (f"<mark>{escape(form)}</mark>" if at in marked else escape(form)) + " " * space
            for at, (form, space) in enumerate(zip(self.forms, self.spaces, strict=True), 1)
        )
        return f'<p dir="{"rtl" if self.is_right_to_left else "ltr"}">{text}</p>'
