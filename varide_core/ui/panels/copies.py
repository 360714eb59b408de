"""Whole projects: downloading one, opening a colleague's, and going back to a snapshot."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from varide_core.errors import VarideError
from varide_core.project.importing import safe_name
from varide_core.project.project import SUFFIX
from varide_core.project.snapshots import Snapshots, whole_copy
from varide_core.ui import session
from varide_core.ui.downloads import download
from varide_core.ui.server import workspace
from varide_core.ui.text import flash, reporting


def _open(name: str, message: str) -> None:
    session.open_project(name)
    flash(message)
    st.rerun()


def backups(name: str) -> None:
    """Needs nothing from the project's file, which may be damaged."""
    path = workspace().path(name)
    download("Download the whole project", f"{name}{SUFFIX}", partial(whole_copy, path))
    snapshots = {snapshot.stem: snapshot for snapshot in Snapshots(path).listed()}
    st.caption(
        "While you work, a snapshot is taken every ten minutes. A restored one becomes a project "
        "beside this one, which stays as it is."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox("Snapshot", list(snapshots), placeholder="None yet", width=300)
        if st.button("Restore", disabled=not snapshots):
            with reporting():
                _open(workspace().restore(name, snapshots[chosen]), "This is the restored copy.")


def open_file() -> None:
    with st.form(f"open {workspace().names()}", border=False):
        uploaded = st.file_uploader(f"A project file ({SUFFIX})")
        if st.form_submit_button("Open the project"):
            with reporting():
                if uploaded is None:
                    raise VarideError("Choose a file first.")
                name = safe_name(PurePath(uploaded.name).stem)
                _open(workspace().add_copy(name, uploaded.getvalue()), "The project was added.")
