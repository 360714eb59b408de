"""The forms that bring text into a project."""

from dataclasses import replace

import streamlit as st

from varide_core.corpus.formats import pipelines
from varide_core.errors import VarideError
from varide_core.project.importing import import_files
from varide_core.project.project import CORPUS, REMOVED, STATUSES, Project
from varide_core.project.reparsing import replace_file
from varide_core.ui import session, uploads
from varide_core.ui.server import workspace
from varide_core.ui.text import flash, progress_bar, reporting

_FORMATS = (
    ".cupt, CoNLL-U, FoLiA, parsemetsv, STREUSLE or DiMSUM tags, raw .txt; gzipped or in a zip."
)


def _form_key(purpose: str) -> str:
    """A form is emptied by getting a new key."""
    return f"{purpose} {st.session_state.get('imports', 0)}"


def _done(messages: list[str]) -> None:
    flash("\n".join(messages))
    st.session_state["imports"] = st.session_state.get("imports", 0) + 1
    st.rerun()


def _pipeline(name: str | None) -> str:
    installed = pipelines.installed()
    choices = {name: f"{pipelines.AVAILABLE.get(name, 'Installed')} ({name})" for name in installed}
    if session.is_owner():
        by_language = sorted(pipelines.AVAILABLE.items(), key=lambda item: item[1])
        choices |= {
            name: f"{language}: install {name}"
            for name, language in by_language
            if name not in installed
        }
    choices = {"": "Only cut it into words", **choices}
    hint = "A spaCy pipeline adds the lemmas, tags and parse on which most suggestions rest."
    last = workspace().project(name).stored.get("pipeline") if name else ""
    return st.selectbox(
        "Language of raw text",
        list(choices),
        list(choices).index(last if last in installed else ""),
        format_func=choices.__getitem__,
        help=hint,
    )


def add_files(name: str | None) -> None:
    """Add files to a project, or start one if `name` is None."""
    with st.form(_form_key(f"files for {name}"), border=False):
        title = name or st.text_input(
            "Language", placeholder="One project per language, such as Persian"
        )
        left, right = st.columns(2)
        with left:
            files = uploads.files("Corpus files", _FORMATS)
        pasted = right.text_area("Or paste raw text", height=68)
        left, middle, right = st.columns(3)
        status = left.selectbox(
            "Annotation",
            list(STATUSES),
            format_func=STATUSES.__getitem__,
            help="In a read sentence, words left unannotated teach the model what is not an MWE. "
            "In .cupt, `*` marks read words and `_` unread ones.",
        )
        with middle:
            encoding = uploads.encoding()
        with right:
            pipeline = _pipeline(name)
        if st.form_submit_button("Add files" if name else "Create project", type="primary"):
            with reporting(), progress_bar() as progress:
                path = workspace().path(name) if name else workspace().new_path(title.strip())
                files += [("pasted.txt", pasted.encode("utf-8-sig"))] if pasted.strip() else []
                if not files:
                    raise VarideError("Choose a file, or paste some text.")
                if pipeline and pipeline not in pipelines.installed():
                    progress(0.0, f"Installing {pipeline}")
                    pipelines.install(pipeline)
                messages = import_files(path, files, status, encoding, pipeline, progress)
                session.open_project(path.stem)
                _done(messages)


def newer_parse(project: Project) -> None:
    with st.form(_form_key("newer parse"), border=False):
        st.caption(
            "Decisions follow their sentences. Where the words changed, they are listed instead."
        )
        left, right = st.columns(2)
        name = left.selectbox("File to replace", [file.name for file in project.files])
        with right:
            encoding = uploads.encoding()
        files = uploads.files("Its newer parse")
        if st.form_submit_button("Replace the file"):
            with reporting():
                _done(replace_file(project, project.file_named(name), files, encoding))


def remove_or_restore(project: Project) -> None:
    """A removed file keeps its decisions, so this can be undone."""
    for file in (file for file in project.all_files if "stem" in file.options):
        is_present = file.role == CORPUS
        taken = not is_present and any(
            own.options["stem"] == file.options["stem"] for own in project.files
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button(
                "Remove" if is_present else "Bring back", key=f"role {file.id}", disabled=taken
            ):
                project.store.save([(replace(file, role=REMOVED if is_present else CORPUS), None)])
                st.rerun()
            st.text(file.name)
