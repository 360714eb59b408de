"""Starting from another model, and passing this one on."""

import streamlit as st

from varide_core.errors import VarideError
from varide_core.models.model_file import dump_model
from varide_core.project import resources
from varide_core.project.desk import Desk
from varide_core.project.trainer import last_learned
from varide_core.ui import session
from varide_core.ui.downloads import download
from varide_core.ui.server import workspace
from varide_core.ui.text import flash, reporting


def draw(desk: Desk) -> None:
    project = desk.project
    st.subheader("Start from another model")
    st.caption("A seed model fills the queue until your own decisions outweigh it.")
    for file in project.with_role(resources.SEED):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"Seeded by {file.name}")
            if st.button("Stop using it"):
                resources.remove(project, file)
                st.rerun()
    with st.form(f"seed {len(project.all_files)}", border=False):
        left, right = st.columns(2)
        other = left.selectbox(
            "Another project's model",
            [name for name in workspace().names() if name != project.name],
            index=None,
        )
        uploaded = right.file_uploader("Or a colleague's model file")
        if st.form_submit_button("Use as the seed"):
            with reporting():
                if uploaded:
                    resources.set_seed(project, uploaded.name, uploaded.getvalue())
                elif other and (
                    learned := last_learned(workspace().project(other), session.annotator())
                ):
                    resources.set_seed(project, other, dump_model(learned.model))
                else:
                    raise VarideError(
                        "Choose a model file, or a project that has been opened and has learned."
                    )
                flash("Saved. The model is retraining.")
                st.rerun()
    if own := desk.learner.learned:
        download(
            "Download this project's model", f"{project.name}.model", lambda: dump_model(own.model)
        )
