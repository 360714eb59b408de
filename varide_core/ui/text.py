"""Showing text that came from a user or a corpus. It is escaped, never read as Markdown."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape

import streamlit as st

from varide_core.corpus.shelf import Shelf
from varide_core.corpus.spans import Words
from varide_core.errors import VarideError, describe_os_error
from varide_core.progress import Progress
from varide_core.project.sentences import Surface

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
        surface, marked = Surface.of(shelf.block(sentence)), shelf.positions(words) if words else ()
        text = "".join(
            (f"<mark>{escape(form)}</mark>" if at in marked else escape(form)) + " " * space
            for at, (form, space) in enumerate(zip(surface.forms, surface.spaces, strict=True), 1)
        )
        file, position = shelf.address(sentence)
        source = f"{shelf.document(file).name}, sentence {position}"
        direction = "rtl" if surface.is_right_to_left else "ltr"
        rows.append(
            f'<li><p dir="{direction}">{text}</p><small>{escape(f"{caption} · {source}")}</small></li>'
        )
    st.html(f'<ul class="sentences">{"".join(rows)}</ul>')
