"""Where things are on disk."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths


def user_folder() -> Path:
    """For preferences and unsaved work. LOGITLAB_HOME moves it."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("LOGITLAB_HOME") or Path(usual, "logitlab"))
