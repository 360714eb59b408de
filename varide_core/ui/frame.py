"""What surrounds every page: the style, the project, the annotator and messages."""

import threading
from functools import cache
from importlib import import_module

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from varide_core.ui import session
from varide_core.ui.desk import mount
from varide_core.ui.server import SITE, people, workspace
from varide_core.ui.text import reporting, show_flashed

_RESUMED = ("review", "read")


def draw(sections: list[dict[str, str]]) -> None:
    """`sections` maps the name of each page to its icon."""
    icon = str(SITE / "assets" / "icon.svg")
    st.set_page_config(page_icon=icon, layout="wide", initial_sidebar_state=215)
    pages = [
        st.Page(f"pages/{name}.py", title=name.title()) for names in sections for name in names
    ]
    # The links are ours, since Streamlit's own would drop the project from the address.
    page = st.navigation(pages, position="hidden")
    st.set_page_config(page_title=f"{page.title} · VarIDE")
    st.html(SITE / "assets" / "pages.css")
    with reporting():
        with st.sidebar:
            session.choose_project()
            for at, section in enumerate(sections):
                with st.container(gap=None, key=f"pages-{at}"):
                    for name, symbol in section.items():
                        session.link(name, name.title(), symbol)
            _annotator()
        show_flashed()
        with reporting():
            _resume(page)
        page.run()
    _prepare_charts()


@cache
def _prepare_charts() -> None:
    """Loading Altair would hold up the first chart, so it is done while the first page is read."""
    timer = threading.Timer(1, import_module, ["varide_core.ui.charts"])
    timer.daemon = True
    timer.start()


def _annotator() -> None:
    who = session.person()
    if who is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(who.name)
        if not people().by_link:
            with st.popover("Change", type="tertiary"):
                session.ask_name("Annotate as", "Change")


def _resume(page: StreamlitPage) -> None:
    """Send decisions that still wait in the browser, and reopen the page where work stopped."""
    name, who = session.project_name(), session.person()
    reopened = session.was_reopened()
    if name is None or who is None:
        return
    desk = workspace().desk(name, who.name)
    with st.sidebar:
        mount("outbox", desk.project, who.name)
    if page.url_path in _RESUMED:
        desk.remember_place(who.name, page=page.url_path)
    elif reopened and not page.url_path and desk.place(who.name).get("page") in _RESUMED:
        session.go(desk.place(who.name)["page"])
