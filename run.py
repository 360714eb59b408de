"""`python3 run.py` opens the app; `python3 run.py test` runs the tests.

Both install what they need into a private environment, `.venv`; `python3 run.py encoder` adds what
a pretrained encoder needs. Any other arguments go to the `varide` command.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Install, unless this very list of dependencies is installed already."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(wanted + extra.encode()).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Installing VarIDE into .venv. This takes a few minutes, once.", flush=True)
    if not any(PYTHON.parent.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=ROOT):
        sys.exit("The installation failed; pip's message is above. Check the connection and retry.")
    stamp.touch()


def test(arguments: list[str]) -> int:
    install("[test]")
    if not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        # If this download fails, the browser tests skip and say why.
        subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"])
    return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", *arguments], cwd=ROOT)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python may run this file
        sys.exit("VarIDE needs Python 3.11 or later: https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    if arguments == ["encoder"]:
        install("[encoder]")
        print("Installed. Switch the encoder on under Settings.")
        return 0
    install("")
    try:
        return subprocess.call([PYTHON, "-m", "varide_core", *arguments])
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
