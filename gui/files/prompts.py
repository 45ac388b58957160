"""The few modal questions."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from engine.messages import tr

TABLES = "*.csv *.tsv *.tab *.txt *.dat *.data *.xlsx *.xls"
Button = QMessageBox.StandardButton


def file_to_open(parent: QWidget, folder: Path, tables_only: bool) -> Path | None:
    if tables_only:
        return pick_file(parent, tr("Import a Table"), folder, tr("Tables"), TABLES)
    return pick_file(
        parent, tr("Open"), folder, tr("Saved work and tables"), f"*.logitlab {TABLES}"
    )


def pick_file(parent: QWidget, title: str, folder: Path, kind: str, patterns: str) -> Path | None:
    everything = tr("All files")
    name, _ = QFileDialog.getOpenFileName(
        parent, title, str(folder), f"{kind} ({patterns});;{everything} (*)"
    )
    return Path(name) if name else None


def file_to_write(
    parent: QWidget, title: str, proposed: Path, kinds: Mapping[str, str]
) -> Path | None:
    """`kinds` gives a description for each suffix. The name that is returned has one of them."""
    filters = {f"{text} (*{suffix})": suffix for suffix, text in kinds.items()}
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(proposed), ";;".join(filters))
    if not name or Path(name).suffix.lower() in kinds:
        return Path(name) if name else None
    path = Path(name + filters.get(chosen, next(iter(kinds))))
    # The dialog could not warn about a name that it never saw.
    question = tr("“{name}” already exists. Replace it?").format(name=path.name)
    return (
        path
        if not path.exists()
        or _ask(parent, question, Button.Yes | Button.No, Button.No) == Button.Yes
        else None
    )


def save_changes(parent: QWidget, name: str) -> Literal["save", "discard", "cancel"]:
    question = tr("Save the changes to “{name}”?").format(name=name)
    answer = _ask(parent, question, Button.Save | Button.Discard | Button.Cancel, Button.Save)
    return "save" if answer == Button.Save else "discard" if answer == Button.Discard else "cancel"


def _ask(parent: QWidget, text: str, buttons: Button, default: Button) -> int:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Logit Lab", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(default)
    answer = box.exec()
    box.deleteLater()
    return answer
