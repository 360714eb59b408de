"""Who is looking, and at which project."""

import time
from typing import Any, NoReturn

import streamlit as st

from varide_core.errors import VarideError
from varide_core.project.desk import Desk
from varide_core.project.people import Person
from varide_core.project.trainer import Learned
from varide_core.ui.server import cookie_name, people, workspace
from varide_core.ui.text import reporting

PROJECT = "project"
_OPEN, _REOPENED = "open project", "project reopened"


def _secret() -> str:
    return st.context.cookies.get(cookie_name(), "")


def person() -> Person | None:
    return people().find(_secret())


def is_owner() -> bool:
    """On one's own machine, everyone is."""
    who = person()
    return not people().by_link or (who is not None and who.is_owner)


def ask_name(label: str, button: str) -> None:
    with st.form(f"name {button}", border=False):
        name = st.text_input(label, max_chars=60, help="It is stored with each of your decisions.")
        if st.form_submit_button(button, type="primary"):
            with reporting():
                people().add(name, is_owner=True, secret=_secret())
                st.rerun()


def annotator() -> str:
    """The name that decisions carry. Until there is one, the page only asks for it."""
    who = person()
    if who is None:
        with st.container(width=420):
            ask_name("Your name", "Start annotating")
        st.stop()
    return who.name


def open_project(name: str | None) -> None:
    st.session_state[_OPEN] = name
    st.query_params.from_dict({PROJECT: name} if name else {})


def _picked() -> None:
    st.session_state[_REOPENED] = project_name() is None
    open_project(st.session_state[PROJECT])


def was_reopened() -> bool:
    """Whether work on the project starts just now, with no page asked for by a link."""
    return st.session_state.pop(_REOPENED, False)


def choose_project() -> None:
    """The project in the address; else the last one opened, or the workspace's only one."""
    names = workspace().names()
    if _OPEN not in st.session_state:
        st.session_state[_REOPENED] = PROJECT not in st.query_params
    wanted = [st.query_params.get(PROJECT), st.session_state.get(_OPEN), *names[: len(names) == 1]]
    name = st.session_state[_OPEN] = next((name for name in wanted if name in names), None)
    if name and st.query_params.get(PROJECT) != name:
        st.query_params[PROJECT] = name
    if names:
        st.session_state[PROJECT] = name
        st.selectbox(
            "Project",
            names,
            index=None if name is None else 0,
            key=PROJECT,
            placeholder="Choose a project",
            label_visibility="collapsed",
            on_change=_picked,
        )


def project_name() -> str | None:
    return st.session_state.get(_OPEN)


def _with_project(params: dict[str, Any]) -> dict[str, str]:
    return {key: str(value) for key, value in {PROJECT: project_name(), **params}.items() if value}


def link(page: str, label: str, icon: str = "arrow_forward", /, **params: Any) -> None:
    address = _with_project(params)
    st.page_link(f"pages/{page}.py", label=label, icon=f":material/{icon}:", query_params=address)


def go(page: str, /, **params: Any) -> NoReturn:
    st.switch_page(f"pages/{page}.py", query_params=_with_project(params))


def next_step(text: str, page: str, label: str) -> NoReturn:
    """End a page that has nothing to show, by saying what to do."""
    st.info(text)
    link(page, label)
    st.stop()


def desk() -> Desk:
    """The open project, less other people's decisions in files that are being annotated blind."""
    name, who = project_name(), person()
    if name is None:
        next_step("Choose a project in the side bar, or start one.", "corpus", "Go to Corpus")
    if not workspace().project(name).files:
        next_step("This project has no text yet.", "corpus", "Add files")
    return workspace().desk(name, who.name if who else "")


def learned(open_desk: Desk) -> Learned:
    """The latest model, waiting for the first one if need be."""
    learner = open_desk.learner
    with st.spinner("Learning from the annotation…"):
        while learner.learned is None and learner.is_training:
            time.sleep(0.1)
    if learner.learned is None:
        raise VarideError(learner.problem)
    return learner.learned
