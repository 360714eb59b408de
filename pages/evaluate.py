"""How well the suggestions do on text that the model was not trained on."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from varide_core.corpus.reading import parse_document
from varide_core.corpus.shelf import Shelf
from varide_core.evaluation import experiments
from varide_core.evaluation.simulation import compare_reviewing
from varide_core.models.settings import METHODS
from varide_core.project.resources import resources
from varide_core.ui import charts, session, uploads
from varide_core.ui.text import paged, progress_bar, reporting, sentence_list

st.title("Evaluate")
desk = session.desk()
corpus, labels, settings = desk.shelf.corpus, desk.listing().labels, desk.project.settings
results_key, curves_key = f"results for {desk.project.id}", f"curves for {desk.project.id}"

with (
    st.expander("What to score", expanded=results_key not in st.session_state),
    st.form("trial", border=False),
):
    gold_file = st.file_uploader(
        "Gold file (optional)",
        help="It is never trained on. Without one, the project's read sentences are cross-validated.",
    )
    left, right = st.columns(2)
    methods = left.multiselect("Methods", METHODS, METHODS)
    with right:
        encoding = uploads.encoding()
    with st.container(horizontal=True):
        scoring = st.form_submit_button("Score", type="primary")
        simulating = st.form_submit_button(
            "Simulate reviewing",
            help="Replays the review queue, with the gold annotation answering each card.",
        )
    if scoring or simulating:
        with reporting(), progress_bar() as progress:
            gold = (
                Shelf([parse_document(gold_file.name, gold_file.getvalue(), encoding)])
                if gold_file
                else None
            )
            known, at_hand = (
                (corpus, labels, gold.corpus if gold else None),
                resources(desk.project),
            )
            if simulating:
                st.session_state[curves_key] = compare_reviewing(
                    *known, settings, at_hand, progress
                )
            else:
                trials = {
                    method: experiments.assess(
                        *known, replace(settings, method=method), at_hand, progress
                    )
                    for method in methods
                }
                st.session_state[results_key] = trials, gold or desk.shelf
            st.rerun()

if curves_key in st.session_state:
    st.subheader("MWEs found against decisions made")
    charts.show(
        charts.lines(st.session_state[curves_key], "decisions:Q", "MWEs found", "way"),
        "simulated review",
    )

results, shelf = st.session_state.get(results_key, ({}, None))
if results:
    scores, diagnostics, curve, errors = st.tabs(
        ["Scores", "Diagnostics", "Precision and recall", "Errors"]
    )
    scores.dataframe(experiments.scores_table(results), height="content")
    diagnostics.dataframe(
        pd.DataFrame({name: experiments.diagnostics(t) for name, t in results.items()})
    )
    with curve:
        points = pd.concat(
            experiments.precision_recall(t).assign(method=name) for name, t in results.items()
        )
        charts.show(
            charts.lines(points, "recall:Q", "precision", "method", share=True),
            "precision and recall",
        )
    with errors:
        left, middle = st.columns(2)
        found = [
            error
            for trial in results[left.selectbox("Method", results)]
            for error in trial.errors()
        ]
        kinds = [kind for kind, _ in found]
        kind = middle.selectbox(
            "Kind", sorted(set(kinds)), format_func=lambda k: f"{k} ({kinds.count(k)})"
        )
        spans = sorted(words for its_kind, words in found if its_kind == kind)

        sentence_list(
            shelf,
            [(shelf.corpus.sentence[w[0]], w, shelf.corpus.expression(w)) for w in paged(spans)],
        )
