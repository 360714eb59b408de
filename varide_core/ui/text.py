"""Showing text that came from a user or a corpus. It is escaped, never read as Markdown."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from typing import TypeVar

import streamlit as st

from varide_core.corpus.shelf import Shelf
from varide_core.corpus.spans import Words
from varide_core.corpus.surface import Surface
from varide_core.errors import VarideError, describe_os_error
from varide_core.progress import Progress

_Item = TypeVar("_Item")
_FLASHED = "messages for the next run"


def notice(text: str, kind: str = "info") -> None:
    """`kind` is "info", "success", "warning" or "error"."""
    role = "alert" if kind == "error" else "status"
    st.html(f'<div class="notice {kind}" role="{role}">{escape(text)}</div>')


def flash(*texts: str, kind: str = "success") -> None:
    """Show these after the page has been redrawn."""
    st.session_state.setdefault(_FLASHED, []).extend((text, kind) for text in texts)


def show_flashed() -> None:
    with st.container():  # always there, so that what follows keeps its place
        for text, kind in st.session_state.pop(_FLASHED, []):
            notice(text, kind)


@contextmanager
def reporting() -> Iterator[None]:
    """Show what went wrong here, and let the rest of the page be drawn."""
    try:
        yield
    except VarideError as error:
        notice(str(error), "error")
    except OSError as error:
        notice(describe_os_error(error), "error")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    place = st.empty()

    def show(done: float, doing: str) -> None:
        with place.container():
            st.progress(done)
            st.text(doing)

    try:
        yield show
    finally:
        place.empty()


def sentence_list(shelf: Shelf, items: Iterable[tuple[int, Words, str]]) -> None:
    """Sentences, each with some of its words marked and a caption."""
    rows = []
    for sentence, words, caption in items:
        text = Surface.of(shelf.block(sentence)).html(shelf.positions(words) if words else ())
        file, position = shelf.address(sentence)
        source = f"{caption} · {shelf.document(file).name}, sentence {position}"
        rows.append(f"<li>{text}<small>{escape(source)}</small></li>")
    st.html(f'<ul class="sentences">{"".join(rows)}</ul>')


def paged(items: list[_Item], size: int = 30) -> list[_Item]:
    """The page of `items` that the user picks."""
    pages = -(-len(items) // size)
    page = st.number_input(f"Page, of {pages:,}", 1, pages, width=160) if pages > 1 else 1
    return items[(page - 1) * size : page * size]
