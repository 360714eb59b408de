"""Which features tell idiomatic from literal uses."""

import pandas as pd
import streamlit as st

from varide_core.models.explanation import informative_features
from varide_core.project import insight
from varide_core.ui import address, charts, session
from varide_core.ui.server import workspace
from varide_core.ui.text import notice, reporting, sentence_list

TOP = 12

st.title("Features")
desk = session.desk()
learned = session.learned(desk)
features = informative_features(learned.model.variants)


@st.dialog("Examples", width="large")
def examples(feature: "pd.Series[str]") -> None:
    notice(f"{feature['meaning']} ({feature['name']})")
    sentence_list(desk.shelf, insight.examples(desk, learned, feature))


def strongest() -> None:
    if not learned.model.variants.classifier.class_counts.all():
        session.next_step(
            "Naive Bayes needs both idiomatic and literal uses to compare.",
            "review",
            "Review candidates",
        )
    families = address.several(
        "Families", "family", sorted(set(features["family"])), placeholder="All"
    )
    shown = features[features["family"].isin(families)] if families else features
    st.caption("In brackets: how many idiomatic : literal uses have it. Click a bar for examples.")
    picked = []
    for column, use, rows, colour in zip(
        st.columns(2),
        ("idiomatic", "literal"),
        (shown[shown["weight"] > 0], shown[shown["weight"] < 0]),
        (charts.IDIOMATIC_COLOUR, charts.LITERAL_COLOUR),
        strict=True,
    ):
        with column:
            st.subheader(f"Towards {use}")
            event = charts.show(
                charts.feature_bars(rows[:TOP], colour), f"towards {use}", selectable=True
            )
            picked += [point["name"] for point in event.selection[charts.PICK]]
    names = dict(zip(shown["name"][:200], shown["meaning"], strict=False))
    picked += filter(
        None, [st.selectbox("Examples of", names, index=None, format_func=names.__getitem__)]
    )
    # Each chart keeps its selection, so only the newest one opens.
    newly = set(picked) - st.session_state.get("picked features", set())
    st.session_state["picked features"] = set(picked)
    for _, feature in features[features["name"].isin(newly)][:1].iterrows():
        examples(feature)


def languages() -> None:
    tables = {desk.project.name: features}
    others = [name for name in workspace().names() if name != desk.project.name]
    for name in st.multiselect("Compare with", others, others[:2]):
        with reporting():
            table = insight.features_of(workspace().project(name), desk.viewer or "")
            if table is None:
                notice(f"{name} has no model yet: open it once.")
            else:
                tables[name] = table
    if len(tables) < 2:
        st.info("Start a project for another language to compare the two here.")
    shares = pd.concat(
        insight.by_family(table).assign(language=name) for name, table in tables.items()
    )
    shares = shares.groupby(["family", "language"], as_index=False, sort=False)["share"].sum()
    charts.show(charts.grouped_bars(shares, "family", "share", "language"), "languages")
    for column, (name, table) in zip(st.columns(len(tables)), tables.items(), strict=True):
        column.text(name)
        column.dataframe(table[["meaning", "idiomatic", "literal"]][:TOP], hide_index=True)


def families() -> None:
    st.caption(
        "The share of the evidence in each family. REL features compare with annotated uses."
    )
    charts.show(
        charts.grouped_bars(insight.by_family(features), "family", "share", "kind"), "families"
    )


def crf() -> None:
    tagger = learned.model.tagger
    if tagger is None:
        session.next_step(
            "The CRF needs 30 read sentences with an MWE, and the method full or crf.",
            "read",
            "Read the sentences",
        )
    left, right = st.columns([3, 2])
    with left:
        st.subheader("For and against a word being in an MWE")
        charts.show(
            charts.signed_bars(insight.crf_features(tagger), "feature", "weight"), "CRF features"
        )
    with right:
        st.subheader("From one tag to the next")
        st.caption(
            "B begins an MWE, I continues it (W weakly), O is outside. Lower case: inside a gap."
        )
        charts.show(
            charts.grid(insight.crf_transitions(tagger), "from", "to", "weight", ("From", "To")),
            "CRF transitions",
        )


def full() -> None:
    if learned.model.ranker is None:
        session.next_step(
            "This project does not use the method full.", "settings", "Change the method"
        )
    st.caption("The share of each kind of evidence in telling this project's candidates apart.")
    evidence = insight.ranker_evidence(learned.training.suggestions)
    charts.show(charts.bars(evidence, "evidence", "share"), "kinds of evidence")


views = {
    "Most informative (nb)": strongest,
    "By family": families,
    "Languages": languages,
    "Tagger (crf)": crf,
    "All evidence (full)": full,
}
for tab, draw in zip(st.tabs(list(views), on_change="rerun"), views.values(), strict=True):
    if tab.open:
        with tab:
            draw()
