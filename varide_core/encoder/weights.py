"""Finding an encoder's files. Nothing is fetched unless `download` is called."""

import hashlib
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from varide_core.errors import VarideError

DEFAULT, DEFAULT_SIZE = "FacebookAI/xlm-roberta-base", "1.1 GB"
# Safetensors and tokeniser data only: no pickle and no code.
_FILES: dict[str, Any] = {
    "allow_patterns": ["model*.safetensors", "*.json", "vocab.txt", "merges.txt", "*.model"],
    "ignore_patterns": ["*/*"],
}
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def require_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers"))):
        raise VarideError(
            "An encoder needs torch and transformers. Install them with “python3 run.py encoder” "
            "in a checkout, or else with “pip install 'varide[encoder]'”."
        )


def find_weights(name: str) -> Path | None:
    """The folder of an encoder that is on this machine."""
    require_extra()
    from huggingface_hub import snapshot_download

    try:
        folder = Path(
            name
            if Path(name).is_dir()
            else snapshot_download(name, local_files_only=True, **_FILES)
        )
    except (OSError, ValueError):
        return None
    return (
        folder if (folder / "config.json").exists() and any(folder.glob("*.safetensors")) else None
    )


def locate(name: str) -> Path:
    if (folder := find_weights(name)) is None:
        raise VarideError(
            f"The encoder “{name}” is not on this machine, or has no safetensors weights. "
            f"Get it with “varide download {name}”, or name its folder with --encoder."
        )
    return folder


def download(name: str) -> Path:
    if folder := find_weights(name):
        return folder
    from huggingface_hub import snapshot_download

    try:
        snapshot_download(name, **_FILES)
    except Exception as error:  # the hub's clients share no base class of errors
        cause = str(error).strip().partition("\n")[0]
        raise VarideError(
            f"“{name}” could not be downloaded ({cause}). "
            "Check the name, the connection and the disk's free space."
        ) from None
    return locate(name)


def identity(folder: Path) -> str:
    """Tells weights apart wherever they are kept, from samples of their bytes."""
    digest = hashlib.sha256()
    for path in sorted(folder.glob("*.safetensors")):
        with path.open("rb") as weights:
            for part in range(64):
                weights.seek(path.stat().st_size * part // 64)
                digest.update(weights.read(4096))
    return digest.hexdigest()[:20]
