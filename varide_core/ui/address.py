"""Widgets whose value lives in the address bar, so that a link can be sent and Back works."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st


def _bound(name: str, value: Any, encode: Callable[[Any], list[str]]) -> dict[str, Any]:
    """The address is the one source of truth: a change goes there, and comes back from there."""
    key = f"address {name}"
    st.session_state[key] = value

    def changed() -> None:
        put(name, *encode(st.session_state[key]))

    return {"key": key, "on_change": changed}


def put(name: str, *values: str) -> None:
    if any(values):
        st.query_params[name] = list(values)
    else:
        st.query_params.pop(name, None)


def text(label: str, name: str, **options: Any) -> str:
    return st.text_input(
        label, **_bound(name, st.query_params.get(name, ""), lambda v: [v]), **options
    )


def choice(
    label: str, name: str, choices: Mapping[str, str], default: str | None = None, **options: Any
) -> str:
    value = st.query_params.get(name, "")
    value = value if value in choices else default or next(iter(choices))
    bound = _bound(name, value, lambda v: [v])
    return st.selectbox(label, list(choices), format_func=choices.__getitem__, **bound, **options)


def several(label: str, name: str, choices: Sequence[str], **options: Any) -> list[str]:
    values = [value for value in st.query_params.get_all(name) if value in choices]
    return st.multiselect(label, choices, **_bound(name, values, list), **options)


def percent_range(label: str, name: str) -> tuple[float, float]:
    low, _, high = st.query_params.get(name, "").partition("-")
    valid = low.isdecimal() and high.isdecimal() and int(low) <= int(high) <= 100
    bound = _bound(name, (int(low), int(high)) if valid else (0, 100), lambda v: [f"{v[0]}-{v[1]}"])
    picked: Any = st.slider(label, 0, 100, format="%d%%", **bound)
    return picked[0] / 100, picked[1] / 100
