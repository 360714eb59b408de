"""Every decision, and the progress made."""

import streamlit as st

from varide_core.features.wording import plural
from varide_core.project import history
from varide_core.project.expressions import matching
from varide_core.project.listing import UNSURE
from varide_core.ui import address, charts, session
from varide_core.ui.text import flash

SHOWN = 2000

st.title("History")
desk, annotator = session.desk(), session.annotator()
with desk.lock:
    table = history.history_table(desk.annotation)
if table.empty:
    session.next_step("No decision has been made yet.", "review", "Review candidates")

listing = desk.listing()
progress, unsure = history.progress_table(table), int(listing.having(UNSURE).sum())
made, left, waiting = st.columns(3)
made.metric("Decisions", f"{(~table['undone']).sum():,}")
left.metric(
    "MWEs probably still in the queue",
    f"≈ {history.expected_left(listing):,.0f}",
    help="The sum of the open suggestions' confidences. MWEs that nothing proposes are not counted.",
)
waiting.metric("Unsure", unsure)
if unsure:
    with waiting:
        session.link("review", "Return to them", status=UNSURE)

log, curves = st.tabs(["Decisions", "Progress"])
with log:
    who, what, find = st.columns(3)
    with who:
        names = address.several("Annotator", "who", sorted(set(table["who"])))
    with what:
        verdicts = address.several("Verdict", "verdict", sorted(set(table["verdict"])))
    with find:
        table = matching(
            table, address.text("Find", "find", placeholder="Expression, note, file or date")
        )
    table = table[
        table["who"].isin(names or table["who"])
        & table["verdict"].isin(verdicts or table["verdict"])
    ]
    # A selection is by row number, so it is dropped whenever the rows change.
    key = f"log {hash(tuple(table['step'][:SHOWN]))} {table['undone'].sum()}"
    picked = st.dataframe(
        table[:SHOWN].drop(columns="step").astype({"when": "datetime64[ns, UTC]"}),
        hide_index=True,
        height=300,
        key=key,
        on_select="rerun",
        column_config={
            "when": st.column_config.DatetimeColumn(
                "when", format="YYYY-MM-DD HH:mm", timezone=st.context.timezone
            )
        },
    ).selection.rows
    if len(table) > SHOWN:
        st.caption(f"The newest {SHOWN:,} of {len(table):,}. Narrow the list to reach older ones.")
    rows = table.iloc[picked]
    with st.container(horizontal=True, vertical_alignment="center"):
        steps = history.reverting(desk.annotation, annotator, rows["step"])
        count = plural(
            sum(len(desk.annotation.steps[step.target].changes) for step in steps), "decision"
        )
        hint = "Only your own. Decisions that were made in one step go together."
        if st.button(f"Revert or restore {count}", disabled=not steps, help=hint):
            desk.record(steps)
            flash(f"{count} reverted or restored.")
            st.rerun()
        for name, sentence in rows[["file", "sentence"]][:1].itertuples(index=False):
            file = next(file.id for file in desk.project.files if file.name == name)
            session.link("read", "Show in the text", file=file, sentence=sentence)
with curves:
    over_time, rates = st.columns(2)
    with over_time:
        st.subheader("Decisions over time")
        charts.show(
            charts.lines(progress[["when", "decisions"]], "when:T", "decisions"), "decisions"
        )
    with rates:
        st.subheader("Of the last 50 decisions")
        shares = progress.drop(columns="when").melt(
            "decisions", var_name="rate", value_name="share"
        )
        charts.show(charts.lines(shares, "decisions:Q", "share", "rate", share=True), "rates")
