"""Working with others: blind files, offline copies, access links."""

import streamlit as st

from varide_core.errors import VarideError
from varide_core.project.merging import merge
from varide_core.ui import session, uploads
from varide_core.ui.panels import access
from varide_core.ui.server import people
from varide_core.ui.text import flash, reporting

st.title("Team")
if not session.is_owner():
    session.next_step("Only this server's owner manages the team.", "review", "Review candidates")
if people().by_link:
    access.draw()
project = session.desk().project

st.subheader("Blind annotation")
st.caption(
    "Normally a team shares one annotation, and nobody gets a colleague's card. In a blind file, "
    "each person sees only their own decisions, and suggestions trained on those."
)
for file in project.files:
    is_blind = file.id in project.blind_files
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("End, and compare" if is_blind else "Annotate blind", key=f"blind {file.id}"):
            project.set_blind(file, not is_blind)
            st.rerun()
        st.text(file.name + " (blind)" * is_blind)

st.subheader("Merge a colleague's work")
with st.form(f"merge {st.session_state.get('merges', 0)}", border=False):
    uploaded = st.file_uploader("Their project file, or their annotated copy of a text")
    left, right = st.columns(2)
    name = left.text_input("Their name", help="A project file has the names already.")
    with right:
        encoding = uploads.encoding()
    if st.form_submit_button("Merge", type="primary"):
        with reporting():
            if uploaded is None:
                raise VarideError("Choose a file first.")
            flash(merge(project, uploaded.name, uploaded.getvalue(), name, encoding))
            st.session_state["merges"] = st.session_state.get("merges", 0) + 1
            st.rerun()
