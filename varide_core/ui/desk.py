"""The part of a page that runs in the browser: the card, the reader, the concordance."""

import time
from functools import cache
from typing import Any

import streamlit as st

from varide_core.project.project import Project

_LOADER = """export default function (component) {
  import(new URL("/desk/assets/main.js", location.origin)).then((desk) => desk.mount(component));
}"""


@cache
def _component() -> Any:
    return st.components.v2.component("varide_desk", js=_LOADER, isolate_styles=False)


def mount(view: str, project: Project, annotator: str, **options: Any) -> None:
    identity = {"project": project.name, "projectId": project.id, "annotator": annotator}
    _component()(
        key=f"desk-{view}",
        data={"view": view, "identity": identity, "options": options, "drawn": time.time()},
        on_saved_change=lambda: None,
    )
