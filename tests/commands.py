"""Running the `varide` command."""

import contextlib
import io
import sys
from dataclasses import dataclass
from unittest.mock import patch

from varide_core.cli import main


@dataclass
class Result:
    status: int
    out: str
    err: str


def varide(*arguments, expect=0):
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", ["varide", *map(str, arguments)]),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            result = Result(stop.code or 0, out.getvalue(), err.getvalue())
    assert expect in (None, result.status), result
    return result
