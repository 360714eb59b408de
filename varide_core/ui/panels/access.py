"""The owner's list of access links."""

from urllib.parse import urljoin

import streamlit as st

from varide_core.ui import session
from varide_core.ui.guard import access_link
from varide_core.ui.server import people
from varide_core.ui.text import flash, reporting


def draw() -> None:
    st.subheader("Access links")
    for at, person in enumerate(people().everyone()):
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.popover("Revoke", key=f"revoke {at}", disabled=person == session.person()):
                if st.button("End this person's access", key=f"confirm {person}"):
                    people().revoke(person.name)
                    st.rerun()
            st.text(person.name + " (owner)" * person.is_owner)
    with (
        st.form("invite", border=False, clear_on_submit=True),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        name = st.text_input("A new annotator's name", max_chars=60)
        if st.form_submit_button("Issue a link"):
            with reporting():
                link = access_link(urljoin(st.context.url or "", "/"), people().add(name, False))
                flash(f"Send this link to {name}. It is shown only once.\n{link}")
                st.rerun()
