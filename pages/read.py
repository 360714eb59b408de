"""The text, a page at a time, with its annotations and suggestions."""

from varide_core.ui import session
from varide_core.ui.desk import mount

mount("reader", session.desk().project, session.annotator())
