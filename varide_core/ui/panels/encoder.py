"""The switch for a pretrained encoder."""

import streamlit as st

from varide_core.encoder import weights
from varide_core.encoder.vectors import Encoder
from varide_core.project.project import Project
from varide_core.ui import session
from varide_core.ui.text import notice, reporting


def _switch(project: Project, name: str) -> None:
    project.store.save(encoder=name)
    st.rerun()


@st.fragment(run_every=2)
def _progress(project: Project) -> None:
    encoding = project.encoding()
    if encoding.is_running:
        st.progress(encoding.share, "Encoding the sentences. You can go on reviewing.")
    elif encoding.problem:
        notice(encoding.problem, "error")
        if st.button("Try again"):
            project.encoding(again=True)
    else:
        notice("Every sentence is encoded.", "success")


def draw(project: Project) -> None:
    st.subheader("Read the context")
    st.caption(
        "A pretrained encoder tells what words mean in their sentence, which finds more new "
        "expressions. It runs on this machine; no text leaves it."
    )
    if project.encoder:
        st.text(f"Using {project.encoder}")
        _progress(project)
    if not session.is_owner():
        return
    if project.encoder:
        if st.button("Switch the encoder off"):
            _switch(project, "")
        return
    with reporting():
        weights.require_extra()
        name = st.text_input(
            "Encoder: a name on Hugging Face, or a folder", weights.DEFAULT
        ).strip()
        if not st.toggle("Use the encoder", key=f"encoder {project.id} {name}"):
            return
        if weights.find_weights(name) is None:
            size = (
                weights.DEFAULT_SIZE
                if name == weights.DEFAULT
                else "its weights, often 0.5 to 2 GB,"
            )
            notice(f"This downloads {size} from huggingface.co, once.")
            if not st.button("Download and switch on", type="primary"):
                return
            with st.spinner("Downloading…", show_time=True):
                weights.download(name)
        _switch(project, Encoder(name).name)
