"""Prints every speed figure beside its baseline and its goal. See docs/performance.md.

uv run --group benchmarks python -m tests.benchmarks [SECTION ...]
"""

import os
import subprocess
import sys
import tempfile
from importlib import import_module

from main import prepare_process

USUAL = (
    "steps",
    "optimum",
    "classes",
    "lasso",
    "frames",
    "latency",
    "reading",
    "start",
    "files",
    "options",
    "marking",
    "code",
)

if len(sections := sys.argv[1:] or USUAL) > 1:
    # A process each, so that no section inherits another's memory or caches.
    for section in sections:
        subprocess.run([sys.executable, "-m", "tests.benchmarks", section], check=True)
else:
    prepare_process()
    with tempfile.TemporaryDirectory() as home:
        os.environ["LOGITLAB_HOME"] = home
        # An installed program is compiled once, as its rivals were, and not at every start.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        print(f"\n| {sections[0].title()} | Measured | Goal |\n| --- | --- | --- |")
        for row in import_module(f"tests.benchmarks.{sections[0]}").measure():
            print("|", " | ".join(row), "|", flush=True)
