"""The few modal questions."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from engine.files.fingerprint import last_change
from engine.messages import tr
from gui.documents.document import Document
from gui.documents.scene import SceneDocument

TABLES = "*.csv *.tsv *.tab *.txt *.dat *.data *.arff *.xlsx *.xlsm *.xls *.ods"
Button = QMessageBox.StandardButton
SAVE_OR_NOT = Button.Save | Button.Discard | Button.Cancel


def file_to_open(parent: QWidget, folder: Path, tables_only: bool) -> Path | None:
    if tables_only:
        return table_to_open(parent, tr("Import a Table"), folder)
    patterns = f"*.logitlab *.handin *.toml *.py *.ipynb {TABLES}"
    return pick_file(parent, tr("Open"), folder, tr("Saved work and tables"), patterns)


def table_to_open(parent: QWidget, title: str, folder: Path) -> Path | None:
    return pick_file(parent, title, folder, tr("Tables"), TABLES)


def lesson_to_open(parent: QWidget, folder: Path) -> Path | None:
    return pick_file(parent, tr("Open a Lesson"), folder, tr("Lessons"), "*.toml")


def pick_file(parent: QWidget, title: str, folder: Path, kind: str, patterns: str) -> Path | None:
    everything = tr("All files")
    name, _ = QFileDialog.getOpenFileName(
        parent, title, str(folder), f"{kind} ({patterns});;{everything} (*)"
    )
    return Path(name) if name else None


def pick_folder(parent: QWidget, title: str, folder: Path) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(folder))
    return Path(name) if name else None


def file_to_write(
    parent: QWidget, title: str, proposed: Path, kinds: Mapping[str, str]
) -> Path | None:
    """`kinds` gives a description for each suffix. The name that is returned has one of them."""
    filters = {f"{text} (*{suffix})": suffix for suffix, text in kinds.items()}
    name, chosen = QFileDialog.getSaveFileName(
        _in_front(parent), title, str(proposed), ";;".join(filters)
    )
    if not name or Path(name).suffix.lower() in kinds:
        return Path(name) if name else None
    path = Path(name + filters.get(chosen, next(iter(kinds))))
    # The dialog could not warn about a name that it never saw.
    question = tr("“{name}” already exists. Replace it?").format(name=path.name)
    is_taken = last_change(path) is not None
    if is_taken and _ask(parent, question, Button.Yes | Button.No, Button.No) != Button.Yes:
        return None
    return path


def save_changes(parent: QWidget, document: Document) -> Literal["save", "discard", "cancel"]:
    question = tr("Save the changes to “{name}”?").format(name=document.name)
    if isinstance(document, SceneDocument) and document.title and not document.file:
        question = tr("Save your work in a new file? “{name}” itself stays as it is.")
        question = question.format(name=document.name)
    answer = _ask(parent, question, SAVE_OR_NOT, Button.Save)
    if answer == Button.Save:
        return "save"
    return "discard" if answer == Button.Discard else "cancel"


def changed_on_disk(parent: QWidget, name: str) -> Literal["rename", "replace", "cancel"]:
    question = tr(
        "“{name}” has been changed by another window or program. Replacing it would lose those "
        "changes."
    ).format(name=name)
    words = {Button.Save: tr("Save as…"), Button.Discard: tr("Replace")}
    answer = _ask(parent, question, SAVE_OR_NOT, Button.Save, words)
    if answer == Button.Save:
        return "rename"
    return "replace" if answer == Button.Discard else "cancel"


def discard_copies(parent: QWidget, count: int) -> bool:
    question = tr("Discard all kept work for good? Copies: {count}.").format(count=count)
    buttons, words = Button.Discard | Button.Cancel, {Button.Discard: tr("Discard")}
    return _ask(parent, question, buttons, Button.Cancel, words) == Button.Discard


def _in_front(window: QWidget) -> QWidget:
    """A question belongs to the dialog that is open, such as the lesson editor."""
    return QApplication.activeModalWidget() or window


def _ask(
    parent: QWidget,
    text: str,
    buttons: Button,
    default: Button,
    words: Mapping[Button, str] | None = None,
) -> int:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Logit Lab", text, buttons, _in_front(parent))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(default)
    for which, word in (words or {}).items():
        box.button(which).setText(word)
    answer = box.exec()
    box.deleteLater()
    return answer
