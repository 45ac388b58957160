"""Installed as ``logitlab/__init__.py``, so that `gui` and `engine` stay out of site-packages."""

import sys
from pathlib import Path


def launch(console: bool = True) -> int:
    sys.path.insert(0, str(Path(__file__).parent))
    from main import main

    return main(console)


def launch_without_console() -> int:
    return launch(console=False)
