"""Starting the server."""

import os
from pathlib import Path

from varide_core.ui.server import SIGN_IN_VARIABLE, SITE, WORKSPACE_VARIABLE


def launch(workspace: Path, port: int | None, shared_address: str | None = None) -> None:
    """Serve until stopped: on loopback, or at `shared_address` to holders of access links."""
    from streamlit.web.cli import main

    os.environ[WORKSPACE_VARIABLE] = str(workspace)
    # Given here too, since the environment would otherwise outrank our config.toml.
    options = [
        f"--server.address={shared_address or '127.0.0.1'}",
        "--browser.gatherUsageStats=false",
    ]
    if port:
        options.append(f"--server.port={port}")
    if shared_address:
        os.environ[SIGN_IN_VARIABLE] = "1"
        # Named, so that Streamlit does not ask an outside service for this machine's address.
        options += ["--server.headless=true", "--browser.serverAddress=localhost"]
    main(["run", str(SITE / "app.py"), *options], prog_name="streamlit")
