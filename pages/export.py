"""The corrected files, and what changed in them."""

from functools import partial

import streamlit as st

from varide_core.project import export
from varide_core.project.export import UNREAD_CHOICES, ExportOptions
from varide_core.project.listing import OPEN
from varide_core.ui import session
from varide_core.ui.text import notice, sentence_list

SHOWN = 30

st.title("Export")
desk = session.desk(joint=True)
listing, project = desk.listing(), desk.project

left, right = st.columns(2)
unread = left.radio(
    f"Unread sentences ({(~listing.labels.read).sum():,})",
    list(UNREAD_CHOICES),
    format_func=UNREAD_CHOICES.__getitem__,
)
working = right.checkbox("Write rejections as NotMWE and unsure decisions as TODO")
suggested = right.checkbox("Add the model's own suggestions, which nobody has reviewed")
options = ExportOptions(
    unread, working, listing.rows.select(listing.having(OPEN)).mwes() if suggested else ()
)


def contents(name: str) -> bytes:
    """Made at the click, so that it has the very latest decisions."""
    return export.export_files(project, project.annotation(), options)[name]


for name in map(export.exported_name, project.files):
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download",
            partial(contents, name),
            name,
            "text/plain",
            key=f"download {name}",
            type="primary",
            icon=":material/download:",
            on_click="ignore",
        )
        st.text(name)

st.subheader("What changed")
with desk.lock:
    changes = export.describe_changes(desk.annotation, options)
if changes:
    notice(
        f"{len(changes):,} change(s), in {len({sentence for sentence, _, _ in changes}):,} sentence(s)."
    )
    start = (
        (st.number_input("Page", 1, len(changes) // SHOWN + 1, width=140) - 1) * SHOWN
        if len(changes) > SHOWN
        else 0
    )
    sentence_list(desk.shelf, changes[start : start + SHOWN])
else:
    st.info("No decision has changed a sentence yet.")
