"""Every timing: `python -m benchmarks`."""

import subprocess
import sys

for name in ("commands", "pages", "parts"):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
