"""Likely annotation errors, the likeliest first."""

import streamlit as st

from varide_core.evaluation.consistency import CATEGORY, DOUBTFUL, KINDS, MISSED, SPAN
from varide_core.ui import address, session
from varide_core.ui.desk import mount

CHOICES = {
    "all": "Every kind",
    MISSED: "Probably missed",
    DOUBTFUL: "Perhaps not an MWE",
    CATEGORY: "Another category elsewhere",
    SPAN: "Other words elsewhere",
}

desk, annotator = session.desk(), session.annotator()
title, choosing = st.columns([2, 1], vertical_alignment="bottom")
title.title("Consistency check")
with choosing:
    kind = address.choice("Show", "kind", CHOICES, label_visibility="collapsed")
mount("checker", desk.project, annotator, kinds=KINDS if kind == "all" else [kind])
