"""Download buttons. A file is made at the click, so it has the very latest decisions."""

from collections.abc import Callable
from typing import Literal

import pandas as pd
import streamlit as st

from varide_core.spreadsheets import to_delimited, to_excel


def download(
    label: str,
    name: str,
    make: Callable[[], bytes],
    look: Literal["primary", "secondary", "tertiary"] = "secondary",
) -> None:
    st.download_button(
        label,
        make,
        name,
        "application/octet-stream",
        key=f"download {name}",
        type=look,
        icon=":material/download:",
        on_click="ignore",
    )


def download_table(label: str, stem: str, make: Callable[[], pd.DataFrame]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        download("CSV", f"{stem}.csv", lambda: to_delimited(make()))
        download("Excel", f"{stem}.xlsx", lambda: to_excel(make()))
        st.text(label)
