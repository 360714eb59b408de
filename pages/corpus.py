"""Projects and their files."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from varide_core.project import overview
from varide_core.project.importing import import_files
from varide_core.ui import charts, session
from varide_core.ui.panels import copies
from varide_core.ui.panels.importing import add_files, newer_parse, remove_or_restore
from varide_core.ui.server import SITE, workspace
from varide_core.ui.text import reporting

SAMPLES = ("English", "French")


def offer_samples() -> None:
    st.caption("The samples' sentences were written by a language model and are model-labelled.")
    with st.container(horizontal=True):
        for language in SAMPLES:
            if st.button(f"Try the {language} sample"):
                name, source = (
                    f"{language} sample",
                    SITE / "assets" / "samples" / f"{language.lower()}.cupt",
                )
                if name not in workspace().names():
                    import_files(workspace().new_path(name), [(source.name, source.read_bytes())])
                session.open_project(name)
                session.go("review")


def show_contents() -> None:
    desk = session.desk()
    listing, corpus = desk.listing(), desk.shelf.corpus
    figures = {
        "Sentences": corpus.sentence_count,
        "Unread sentences": int((~listing.labels.read).sum()),
        "Words": len(corpus),
        "MWEs": len(listing.labels.accepted),
    }
    for column, (label, value) in zip(st.columns(4), figures.items(), strict=True):
        column.metric(label, f"{value:,}")
    with st.container(horizontal=True):
        session.link("review", "Review candidates")
        session.link("read", "Read the sentences")
    st.dataframe(overview.files_table(listing), hide_index=True)
    if listing.labels.accepted:
        left, right = st.columns([1, 2])
        with left:
            st.subheader("MWEs by category")
            charts.show(
                charts.bars(overview.categories_table(listing), "Category", "MWEs"), "categories"
            )
        with right:
            st.subheader("Patterns")
            patterns = overview.patterns_table(listing, desk.project.settings.patterns)
            st.dataframe(patterns, hide_index=True)


def fold(label: str, draw: Callable[[], None], is_open: bool = False) -> None:
    """A section that is drawn only when it is open: hidden forms would hold up the page."""
    section = st.expander(label, is_open, on_change="rerun")
    if section.open:
        with section, reporting():
            draw()


def change_files(name: str) -> None:
    if (opened := workspace().project(name)).files:
        newer_parse(opened)
    remove_or_restore(opened)


def new_project() -> None:
    add_files(None)
    offer_samples()


def project_files(name: str) -> None:
    copies.backups(name)
    copies.open_file()


def manage(name: str) -> None:
    with st.container(horizontal=True):
        with st.popover("Rename"), st.form("rename", border=False):
            new_name = st.text_input("New name", name)
            if st.form_submit_button("Rename project"):
                with reporting():
                    workspace().rename(name, new_name.strip())
                    session.open_project(new_name.strip())
                    st.rerun()
        with st.popover("Delete"), st.form("delete", border=False):
            typed = st.text_input("This deletes every decision, for good. Type the project's name.")
            if st.form_submit_button("Delete project") and typed.strip() == name:
                workspace().delete(name)
                session.open_project(None)
                st.rerun()


project = session.project_name()
if project is None:
    st.title("VarIDE")
    st.write("Annotate multiword expressions, with suggestions that learn from your decisions.")
    if workspace().names():
        st.info("Choose a project in the side bar, or start another one here.")
    offer_samples()
    st.subheader("New project")
    add_files(None)
    if session.is_owner():
        fold("Open a project file", copies.open_file)
else:
    st.title("Corpus")
    with reporting():
        has_files = bool(workspace().project(project).files)
        if has_files:
            show_contents()
        fold("Add files", partial(add_files, project), is_open=not has_files)
        if session.is_owner():
            fold("Replace or remove a file", partial(change_files, project))
    fold("New project", new_project)
    if session.is_owner():
        fold("Backups and project files", partial(project_files, project))
        manage(project)
