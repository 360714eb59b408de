"""The corrected files, what changed in them, and tables for other tools."""

from dataclasses import replace
from functools import partial

import streamlit as st

from varide_core.corpus.cupt import parse_cupt
from varide_core.corpus.formats.folia_writer import to_folia
from varide_core.corpus.validation import validate
from varide_core.features.wording import plural
from varide_core.project import export, tables
from varide_core.project.export import UNREAD_CHOICES, ExportOptions
from varide_core.project.history import history_table
from varide_core.project.listing import CONFLICT, UNSURE
from varide_core.ui import session
from varide_core.ui.downloads import download, download_table
from varide_core.ui.text import notice, paged, reporting, sentence_list

st.title("Export")
desk = session.desk()
listing, project = desk.listing(), desk.project
if project.blind_files:
    notice("In the files that are still being annotated blind, you export your own decisions only.")


left, right = st.columns(2)
unread = left.radio(
    f"Unread sentences ({(~listing.labels.read).sum():,})",
    list(UNREAD_CHOICES),
    format_func=UNREAD_CHOICES.__getitem__,
)
release = right.checkbox("For a PARSEME release: mend the format, and check it")
working = right.checkbox(
    "Write rejections as NotMWE and unsure decisions as TODO", disabled=release
)
suggested = right.checkbox(
    "Add the model's own suggestions, which nobody has reviewed", disabled=release
)
mwes = []
if suggested and not release:
    session.learned(desk)  # before the first model there would be none, and nothing would say so
    mwes = desk.listing().suggested_mwes()
options = ExportOptions(unread, working and not release, mwes, release)


with desk.lock:
    for caution in export.cautions(desk.annotation, options):
        notice(caution, "warning")


def exported() -> dict[str, bytes]:
    return export.export_files(project, project.annotation(desk.viewer), options)


def contents(name: str, as_folia: bool) -> bytes:
    data = exported()[name]
    return to_folia(parse_cupt(name, data.decode())) if as_folia else data


if release:
    with st.container(horizontal=True):
        for status, page, label, address in (
            (UNSURE, "review", "Settle the unsure decisions", {"status": UNSURE}),
            (CONFLICT, "agreement", "Adjudicate", {"view": "adjudicate"}),
        ):
            if listing.having(status).any():
                session.link(page, label, **address)
with reporting():
    names = list(exported()) if release else list(map(export.exported_name, project.files))
    if release:
        notice("These files pass the release check.", "success")
    for name in names:
        with st.container(horizontal=True, vertical_alignment="center"):
            download("Download", name, partial(contents, name, False), "primary")
            download(
                "As FoLiA", f"{name.removesuffix('.cupt')}.folia.xml", partial(contents, name, True)
            )
            st.text(name)

changed, validation, other = st.tabs(
    ["What changed", "Format problems", "Tables"], on_change="rerun"
)
if changed.open:
    with changed:
        with desk.lock:
            changes = export.describe_changes(desk.annotation, options)
        sentences = len({sentence for sentence, _, _ in changes})
        notice(
            f"{plural(len(changes), 'change')}, in {plural(sentences, 'sentence')}."
            if changes
            else "No decision has changed a sentence yet."
        )
        sentence_list(desk.shelf, paged(changes))
if validation.open:
    with validation:
        st.caption("Of the files as they stand, before any mending for a release.")
        files = export.export_files(
            project, project.annotation(desk.viewer), replace(options, release=False)
        )
        problems = [
            problem.describe(name)
            for name, data in files.items()
            for problem in validate(name, data, release)
        ]
        notice(
            "\n".join(paged(problems)) or "No problem found.", "warning" if problems else "success"
        )
if other.open:
    with other:
        download_table(
            "The annotated expressions, as a lexicon",
            "lexicon",
            lambda: tables.lexicon_table(desk.listing()),
        )
        download_table(
            "The candidates, with their ABS/REL profiles",
            "candidates",
            lambda: tables.profiled_candidates(desk),
        )
        download_table(
            "Every decision", "decisions", lambda: history_table(project.annotation(desk.viewer))
        )
