"""Categories, and how the model is trained."""

from dataclasses import asdict

import pandas as pd
import streamlit as st

from varide_core.corpus.categories import PRESETS
from varide_core.models.settings import METHOD_NAMES, METHODS, Settings
from varide_core.project import categories
from varide_core.ui import session
from varide_core.ui.panels import encoder, models
from varide_core.ui.text import flash, reporting

st.title("Settings")
desk = session.desk()
project, current = desk.project, desk.categories


def save(message: str, **settings: object) -> None:
    project.store.save((), (), **settings)
    flash(message)
    st.rerun()


st.subheader("Categories")
st.caption(
    "A category that a file or a decision uses stays in the list. Add a row for one of your own."
)
with st.form(f"categories {current}", border=False):
    edited = st.data_editor(
        pd.DataFrame(map(asdict, current)),
        num_rows="dynamic",
        hide_index=True,
        column_config={
            "name": st.column_config.TextColumn("Category", required=True),
            "key": st.column_config.SelectboxColumn("Key", options=["", *categories.KEYS]),
            "colour": st.column_config.TextColumn("Colour"),
            "reminder": st.column_config.TextColumn("Reminder", width="large"),
            "link": st.column_config.TextColumn("Link to the guidelines"),
        },
    )
    with st.container(horizontal=True), reporting():
        if st.form_submit_button("Save categories", type="primary"):
            save(
                "Categories saved.",
                categories=categories.from_rows(edited.fillna("").to_dict("records")),
            )
        for title, preset in PRESETS.items():
            if st.form_submit_button(f"Use {title}"):
                save(
                    f"Now using {title}.",
                    categories=[asdict(c) for c in categories.with_preset(current, preset)],
                )

st.subheader("Suggestions")
with st.form("training", border=False):
    settings = project.settings
    method, patterns, gap = st.columns(3)
    chosen = Settings(
        method.selectbox(
            "Method", METHODS, METHODS.index(settings.method), format_func=METHOD_NAMES.__getitem__
        ),
        patterns.number_input("POS patterns searched", 1, 1000, settings.patterns),
        gap.number_input("Most words in the gaps", 0, 200, settings.max_gap),
        grammars=st.checkbox(
            "Also propose numbers, dates and runs of capitalised words", settings.grammars
        ),
    )
    if st.form_submit_button("Save and retrain"):
        save("Saved. The model is retraining.", training=asdict(chosen))

encoder.draw(project)
models.draw(desk)
