"""Asking for files."""

import streamlit as st

ENCODINGS = (
    *("utf-8", "windows-1252", "windows-1250", "windows-1251", "windows-1253", "windows-1254"),
    *("windows-1255", "windows-1256", "windows-1257", "iso-8859-2", "iso-8859-15", "macintosh"),
    *("koi8-r", "utf-16le", "gb18030", "big5", "shift_jis", "euc-kr"),
)


def files(label: str, hint: str | None = None) -> list[tuple[str, bytes]]:
    uploaded = st.file_uploader(label, accept_multiple_files=True, help=hint)
    return [(file.name, file.getvalue()) for file in uploaded]


def encoding() -> str:
    return st.selectbox(
        "Encoding", ENCODINGS, help="Change it only if a file is refused for its encoding."
    )
