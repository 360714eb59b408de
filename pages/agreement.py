"""How far annotators agree, and settling where they do not."""

import math

import numpy as np
import streamlit as st

from varide_core.evaluation.agreement import agreement
from varide_core.features.wording import plural
from varide_core.project.listing import CONFLICT
from varide_core.project.team import own_labels
from varide_core.ui import address, charts, session
from varide_core.ui.desk import mount
from varide_core.ui.text import notice

desk, annotator = session.desk(), session.annotator()
conflicts = int(desk.listing().having(CONFLICT).sum())
title, choosing = st.columns([2, 1], vertical_alignment="bottom")
title.title("Agreement")
with choosing:
    view = address.choice(
        "Show",
        "view",
        {"figures": "Figures", "adjudicate": "Adjudicate"},
        label_visibility="collapsed",
    )
if desk.project.blind_files:
    st.caption(
        "Files that are still being annotated blind are left out. End that on the Team page."
    )
if view == "adjudicate":
    mount("adjudicator", desk.project, annotator)
    st.stop()

with desk.lock:
    names = sorted({step.annotator for step in desk.annotation.steps.values()})
if len(names) < 2:
    session.next_step(
        "Agreement needs two annotators. Have a file annotated blind, or merge a colleague's copy.",
        "team",
        "Go to Team",
    )
if conflicts:
    notice(
        f"In conflict, and exported as TODO until adjudicated: {plural(conflicts, 'span')}.",
        "warning",
    )
    st.button("Adjudicate", type="primary", on_click=address.put, args=["view", "adjudicate"])
left, right, texts = st.columns([1, 1, 2])
first = left.selectbox("Annotator A", names)
second = right.selectbox("Annotator B", [name for name in names if name != first])
files, corpus = {file.name: file for file in desk.project.files}, desk.shelf.corpus
once_blind = [name for name, file in files.items() if file.options.get("blind")]
chosen = texts.multiselect("Files", files, once_blind, placeholder="All") or files
within = np.isin(
    desk.shelf.files_of(np.arange(corpus.sentence_count)), [files[name].id for name in chosen]
)
result = agreement(
    corpus, *(own_labels(desk.project, who).within(corpus, within) for who in (first, second))
)
for column, (label, value) in zip(st.columns(3), result.figures.items(), strict=True):
    column.metric(label, "–" if math.isnan(value) else f"{value:.3f}")
st.caption(
    f"On {plural(result.pairs.total(), 'MWE')} that either marked, in sentences that both have read "
    "or among candidates that both have decided, before adjudication."
)
charts.show(
    charts.grid(result.confusion("A", "B"), "A", "B", "spans", (first, second)), "confusion"
)
