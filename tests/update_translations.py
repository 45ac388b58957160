"""Collects the text to translate into zh.ts, and compiles that to zh.qm.

uv run python tests/update_translations.py
"""

import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[1]
TRANSLATIONS = ROOT / "resources" / "translations"


def qt_tool(name, *arguments):
    program = Path(sysconfig.get_path("scripts"), f"pyside6-{name}")
    subprocess.run([program, *arguments], cwd=ROOT, check=True)


def compile_to(target):
    qt_tool("lrelease", "-silent", TRANSLATIONS / "zh.ts", "-qm", target)


if __name__ == "__main__":
    options = ["-extensions", "py", "-locations", "none", "-no-obsolete"]
    qt_tool("lupdate", *options, "engine", "gui", "-ts", TRANSLATIONS / "zh.ts")
    compile_to(TRANSLATIONS / "zh.qm")
