"""Altair charts."""

import math
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from varide_core.spreadsheets import to_delimited
from varide_core.ui.downloads import download

IDIOMATIC_COLOUR, LITERAL_COLOUR = "#2b83c6", "#d9822b"
USES = alt.Scale(domain=["idiomatic", "literal"], range=[IDIOMATIC_COLOUR, LITERAL_COLOUR])
PICK = "pick"


def show(chart: Any, name: str, selectable: bool = False) -> Any:
    """A chart, whose own toolbar saves it as an image, with its data to download."""
    event = st.altair_chart(
        chart, key=name, on_select="rerun" if selectable else "ignore", alt=name
    )
    download("Chart data", f"{name}.csv", lambda: to_delimited(chart.data), "tertiary")
    return event


def bars(table: pd.DataFrame, label: str, value: str, colour: str = IDIOMATIC_COLOUR) -> Any:
    """Horizontal bars, in the table's order."""
    axis = alt.Axis(labelLimit=330, labelOverlap=False)
    return (
        alt.Chart(table, height=alt.Step(24))
        .mark_bar(color=colour)
        .encode(
            y=alt.Y(f"{label}:N", sort=None, title=None, axis=axis),
            x=alt.X(f"{value}:Q"),
            tooltip=list(table.columns),
        )
    )


def feature_bars(table: pd.DataFrame, colour: str) -> Any:
    """Feature values by the strength of their evidence. A click picks one."""
    shown = table.assign(
        label=[f"({row.idiomatic} : {row.literal}) {row.meaning}" for row in table.itertuples()],
        times=table["weight"].abs().map(math.exp).round(1),
    ).sort_values("times", ascending=False)
    pick = alt.selection_point(name=PICK, fields=["name"])
    return (
        bars(shown[["label", "name", "times", "idiomatic", "literal"]], "label", "times", colour)
        .encode(
            x=alt.X("times:Q", title="Times as likely (log scale)", scale=alt.Scale(type="symlog")),
            opacity=alt.when(pick).then(alt.value(1)).otherwise(alt.value(0.4)),
        )
        .add_params(pick)
    )


def grouped_bars(
    table: pd.DataFrame, label: str, value: str, by: str, scale: Any = alt.Undefined
) -> Any:
    """Shares from 0 to 1, with one bar for each value of `by` under each label."""
    return (
        bars(table, label, value)
        .encode(
            x=alt.X(f"{value}:Q", axis=alt.Axis(format="%"), title=None),
            yOffset=f"{by}:N",
            color=alt.Color(f"{by}:N", scale=scale, legend=alt.Legend(orient="top", title=None)),
        )
        .properties(height=alt.Step(11))
    )


def lines(table: pd.DataFrame, x: str, y: str, by: str | None = None, share: bool = False) -> Any:
    """`x` is a field with its type, such as "when:T". A `share` runs from 0 to 100%."""
    vertical = (
        alt.Y(f"{y}:Q", scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(format="%"))
        if share
        else alt.Y(f"{y}:Q")
    )
    chart = (
        alt.Chart(table, height=260)
        .mark_line()
        .encode(x=x, y=vertical, tooltip=list(table.columns))
    )
    return (
        chart.encode(
            color=alt.Color(f"{by}:N", legend=alt.Legend(orient="top", title=None, labelLimit=300))
        )
        if by
        else chart
    )


def variability(table: pd.DataFrame) -> Any:
    order = ["Order", "Insertions", "Inflection", "Dependents"]
    header = alt.Header(
        labelAngle=0, labelOrient="top", labelAnchor="start", labelFontWeight="bold", labelPadding=2
    )
    return (
        grouped_bars(table, "variant", "share", "use", USES)
        .encode(
            y=alt.Y(
                "variant:N",
                sort=None,
                title=None,
                axis=alt.Axis(labelLimit=135, labelOverlap=False),
            ),
            color=alt.Color("use:N", scale=USES, legend=None),
            row=alt.Row("aspect:N", sort=order, title=None, header=header, spacing=8),
        )
        .properties(width=90, height=alt.Step(16 // table["use"].nunique()))
        .resolve_scale(y="independent")
    )


def signed_bars(table: pd.DataFrame, label: str, value: str) -> Any:
    colour = (
        alt.when(alt.datum[value] > 0)
        .then(alt.value(IDIOMATIC_COLOUR))
        .otherwise(alt.value(LITERAL_COLOUR))
    )
    return bars(table, label, value).encode(color=colour).properties(height=alt.Step(18))


def grid(table: pd.DataFrame, rows: str, columns: str, value: str, titles: tuple[str, str]) -> Any:
    """A number in each cell, shaded by its size."""
    cells = alt.Chart().encode(
        x=alt.X(f"{columns}:N", title=titles[1], axis=alt.Axis(orient="top", labelAngle=0)),
        y=alt.Y(f"{rows}:N", title=titles[0]),
    )
    shade = alt.Color(
        f"{value}:Q",
        scale=alt.Scale(
            range=["#f0b27a", "#eef2f5", "#7fb8e6"], domainMid=0, type="symlog", interpolate="rgb"
        ),
        legend=None,
    )
    layers = (
        cells.mark_rect().encode(color=shade),
        cells.mark_text(color="#111").encode(text=f"{value}:Q"),
    )
    return alt.layer(*layers, data=table).properties(height=alt.Step(30))
