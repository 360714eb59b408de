"""The app: `streamlit run app.py`, or the `varide` command."""

import sys

import streamlit as st
from starlette.middleware import Middleware

from varide_core.ui import frame
from varide_core.ui.api import ROUTES
from varide_core.ui.guard import Guard, is_loopback
from varide_core.ui.server import people

PAGES = [
    {"corpus": "library_books", "lexicons": "dictionary"},
    {
        "review": "fact_check",
        "read": "article",
        "expressions": "format_list_bulleted",
        "history": "history",
    },
    {"check": "rule", "agreement": "handshake", "team": "group"},
    {"features": "bar_chart", "evaluate": "target"},
    {"export": "download", "settings": "settings"},
]


def main() -> None:
    frame.draw(PAGES)


if not is_loopback(st.get_option("server.address")) and not people().by_link:
    sys.exit("VarIDE listens beyond this machine only with sign-in. Start it with “varide serve”.")

app = st.App(main, routes=ROUTES, middleware=[Middleware(Guard)])
