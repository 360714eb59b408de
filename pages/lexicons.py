"""Word lists and dictionaries, and what they find in the corpus."""

import streamlit as st

from varide_core.features.wording import plural
from varide_core.project import resources
from varide_core.project.coverage import coverage
from varide_core.project.listing import ANY
from varide_core.ui import session, uploads
from varide_core.ui.text import flash, notice, reporting

st.title("Lexicons")
desk = session.desk()
project = desk.project
files = project.with_role(resources.LEXICON)

with (
    st.expander("Add lexicons", expanded=not files),
    st.form(f"lexicons {len(project.all_files)}", border=False),
):
    st.caption(
        "A list or a sheet (text, CSV, TSV, Excel) with an expression and perhaps a category in "
        "each row; or WordNet's index files, Lefff, DELA, JSON lines. Matches join the review queue."
    )
    uploaded = uploads.files("Lexicon files")
    encoding = uploads.encoding()
    if st.form_submit_button("Add lexicons", type="primary"):
        with reporting(), st.spinner("Reading…"):
            for added in resources.add_lexicons(project, uploaded, encoding):
                flash(
                    f"{added.name}: {added.entries:,} entr{'y' if added.entries == 1 else 'ies'}."
                )
            st.rerun()

for file in files:
    lexicon = resources.lexicon_of(project, file)
    found = coverage(desk.shelf.corpus, desk.listing().labels, lexicon)
    with st.container(border=True):
        name, entries, covered, unannotated = st.columns([2, 1, 1.4, 1.4])
        name.text(file.name)
        with name.popover("Remove", key=f"remove {file.id}"):
            if st.button("Remove this lexicon", key=f"confirm {file.id}"):
                resources.remove(project, file)
                st.rerun()
        entries.metric("Entries", f"{lexicon.entries:,}")
        covered.metric("Annotated MWEs that it has", f"{found.share:.0%}")
        left = found.unannotated.select_dtypes("number").to_numpy().sum()
        unannotated.metric("Matches not annotated", f"{left:,} of {found.matches:,}")
        if lexicon.problems:
            with st.expander(f"{plural(len(lexicon.problems), 'line')} skipped"):
                notice("\n".join(lexicon.problems[:200]), "warning")
        if left:
            st.caption("Click an expression to review its matches.")
            table = st.dataframe(
                found.unannotated,
                hide_index=True,
                height=180,
                key=f"matches {file.id}",
                on_select="rerun",
                selection_mode="single-cell",
            )
            for row, _ in table.selection.cells:
                session.go("review", status=ANY, expression=found.unannotated["Expression"][row])
