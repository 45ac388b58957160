"""Collects the text to translate into zh.ts.

uv run python tests/update_translations.py
"""

import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[1]
TRANSLATIONS = ROOT / "resources" / "translations"

if __name__ == "__main__":
    lupdate = Path(sysconfig.get_path("scripts"), "pyside6-lupdate")
    options = ["-extensions", "py", "-locations", "none", "-no-obsolete"]
    command = [lupdate, *options, "engine", "gui", "-ts", TRANSLATIONS / "zh.ts"]
    subprocess.run(command, cwd=ROOT, check=True)
