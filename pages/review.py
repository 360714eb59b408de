"""One candidate at a time, from the keyboard."""

from dataclasses import asdict

import streamlit as st

from varide_core.candidates.search import HELP
from varide_core.models.queue import ORDERS
from varide_core.project.listing import ANY, OPEN, PASSED, STATUSES, Filters
from varide_core.ui import address, session
from varide_core.ui.desk import mount

desk, annotator = session.desk(), session.annotator()
files = {file.name: file.id for file in desk.project.files}

show, order, find, more = st.columns([3, 2.2, 3, 1.3], vertical_alignment="bottom")
with find:
    search = address.text("Search the corpus", "search", placeholder="take ... look", help=HELP)
with show:
    # In a corpus that arrived fully read, what is left to find is what its annotators missed.
    usual = ANY if search else PASSED if desk.shelf.corpus.read.all() else OPEN
    status = address.choice("Show", "status", {**STATUSES, ANY: "Everything"}, usual)
with order:
    queue_order = address.choice("Order", "order", ORDERS)
narrowed = sum(name in st.query_params for name in ("category", "file", "expression", "confidence"))
with (
    more,
    st.popover(f"Filters ({narrowed})" if narrowed else "Filters", width="stretch", key="filters"),
):
    filters = Filters(
        statuses=[] if status == ANY else [status],
        categories=address.several("Category", "category", [c.name for c in desk.categories]),
        files=[files[name] for name in address.several("File", "file", list(files))],
        expression=address.text("Expression", "expression", placeholder="Its lemmas: take look"),
        confidence=address.percent_range("Confidence", "confidence"),
        search=search,
        order=queue_order,
        like=st.query_params.get("like", ""),
    )
if words := desk.locate(filters.like):
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"Nearest in meaning to “{desk.shelf.corpus.expression(words)}”")
        st.button("Back to the whole queue", on_click=address.put, args=["like"])

mount("review", desk.project, annotator, filters=asdict(filters))
