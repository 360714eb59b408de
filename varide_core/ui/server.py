"""What this server was started with."""

import os
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from varide_core.project.people import People
from varide_core.project.workspace import Workspace

_PACKAGE = Path(__file__).parents[1]
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent
"""Where `app.py`, `pages` and `assets` are: inside an installed package, beside a checkout's."""

WORKSPACE_VARIABLE, SIGN_IN_VARIABLE = "VARIDE_WORKSPACE", "VARIDE_SIGN_IN"


def default_workspace() -> Path:
    return Path(os.environ.get(WORKSPACE_VARIABLE) or user_data_path("VarIDE", appauthor=False))


@cache
def workspace() -> Workspace:
    return Workspace(default_workspace().resolve())


@cache
def people() -> People:
    return People(workspace().folder, by_link=bool(os.environ.get(SIGN_IN_VARIABLE)))


def cookie_name() -> str:
    return "varide_access" if people().by_link else "varide_browser"
