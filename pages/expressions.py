"""All the uses of one expression, side by side."""

from dataclasses import asdict

import streamlit as st

from varide_core.project import expressions
from varide_core.project.listing import Filters
from varide_core.project.steps import Step
from varide_core.project.team import conflict_notice
from varide_core.ui import address, charts, session
from varide_core.ui.desk import mount
from varide_core.ui.text import flash

desk, annotator = session.desk(), session.annotator()


def show_table() -> None:
    st.title("Expressions")
    table = expressions.expressions_table(desk.listing())
    if table.empty:
        session.next_step("No expression yet. Mark one in the text.", "read", "Read the sentences")
    left, right = st.columns(2)
    with left:
        table = expressions.matching(
            table, address.text("Find", "find", placeholder="Part of a lemma or category")
        )
    names = table["Expression"].tolist()
    right.selectbox(
        "Open an expression",
        names[:500],
        index=None,
        key="to open",
        placeholder="Choose here, or click its row",
        on_change=lambda: address.put("expression", st.session_state["to open"]),
    )

    def open_clicked() -> None:
        for row, _ in st.session_state["table"].selection.cells:
            address.put("expression", names[row])

    st.dataframe(
        table,
        hide_index=True,
        height=520,
        key="table",
        on_select=open_clicked,
        selection_mode="single-cell",
    )


def show_expression(expression: str) -> None:
    filters = Filters(statuses=[], expression=expression)
    listing, rows = desk.select(filters)
    back, sorting, recategorising = st.columns([4, 2, 2.4], vertical_alignment="bottom")
    back.button(
        "All expressions", icon=":material/arrow_back:", on_click=address.put, args=["expression"]
    )
    with sorting:
        sort = address.choice("Sort by", "sort", expressions.SORTS)
    with recategorising, st.popover("Change category everywhere", width="stretch"):
        category = st.selectbox("New category", [category.name for category in desk.categories])
        if st.button("Apply to every accepted use", type="primary"):
            changes = expressions.recategorise(listing, rows, category)
            disputed = desk.record([Step(annotator, changes)] if changes else [])
            flash(f"{len(changes) - len(disputed)} changed to {category}. Z takes that back.")
            flash(*filter(None, [conflict_notice(disputed, annotator)]), kind="warning")
            st.rerun()
    concordance, profile = st.columns([2.8, 1])
    with concordance:
        mount("concordance", desk.project, annotator, filters=asdict(filters), sort=sort)
    with profile:
        st.subheader("Variability")
        table = expressions.variability(listing, rows)
        if table.empty:
            st.caption("Accept or reject some uses to compare them here.")
        else:
            st.caption("Share of :blue[■ idiomatic] and :orange[■ literal] uses")
            charts.show(charts.variability(table), "variability")


if chosen := st.query_params.get("expression"):
    show_expression(chosen)
else:
    show_table()
