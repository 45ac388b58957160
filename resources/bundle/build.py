"""Builds the downloads, which need no Python. See docs/installing.md.

uv run python resources/bundle/build.py windows|linux --out DIR
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from contents import LINUX, WINDOWS
from packing import pack_linux, pack_windows
from runtime import assemble

SYSTEMS = {"windows": (WINDOWS, pack_windows), "linux": (LINUX, pack_linux)}
TOOLS = {
    "uv": "pip install uv",
    "micromamba": "its installation guide is in the Mamba project's documentation",
    "makensis": "on Debian or Ubuntu: sudo apt-get install nsis",
}
MOST_BYTES = 90_000_000


def main() -> None:
    parser = argparse.ArgumentParser(description="Build Logit Lab's downloads, on Linux.")
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="where they go")
    options = parser.parse_args()
    check_tools(options.system)
    target, pack = SYSTEMS[options.system]
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="logitlab-") as scratch:
            downloads = pack(assemble(target, Path(scratch)), options.out.resolve())
    except subprocess.CalledProcessError as error:
        sys.exit(f"build.py: {Path(error.cmd[0]).name} failed, for the reason given above.")
    except OSError as error:
        sys.exit(f"build.py: {error}")
    for path in downloads:
        print(f"{path}  {path.stat().st_size / 1e6:.1f} MB")
    if any(path.stat().st_size >= MOST_BYTES for path in downloads):
        sys.exit(f"build.py: a download must stay under {MOST_BYTES / 1e6:.0f} MB.")


def check_tools(system: str) -> None:
    if sys.platform != "linux":
        sys.exit("build.py: both downloads are built on Linux.")
    needed = [tool for tool in TOOLS if tool != "makensis" or system == "windows"]
    missing = [f"  {tool} ({TOOLS[tool]})" for tool in needed if not shutil.which(tool)]
    if missing:
        sys.exit("\n".join(["build.py: these tools are needed, and not on the PATH:", *missing]))


if __name__ == "__main__":
    main()
