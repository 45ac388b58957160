"""How the predictions for a table compare with its own labels."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QWidget

from engine.files.testing import Agreement
from engine.messages import shortened, tr
from gui.look import theme
from gui.widgets.basic import button, column, label, row
from gui.widgets.dialogs import Dialog

ALIGN = Qt.AlignmentFlag


class AgreementDialog(Dialog):
    """It is accepted to save the predictions."""

    def __init__(self, window: QWidget, name: str, agreement: Agreement, notes: str) -> None:
        super().__init__(window, tr("Predictions for {name}").format(name=shortened(name)))
        self.accuracy = label(agreement.sentence, bold=True)
        self.matrix = _matrix(agreement)
        self.notes = label(notes, "muted", wrap=True)
        self.save = button(tr("Save the predictions…"), self.accept)
        self.save.setDefault(True)
        buttons = row(None, button(tr("Close"), self.reject), self.save)
        parts = self.accuracy, row(None, self.matrix, None), self.notes, buttons
        self.setLayout(column(*parts, spacing=14, margins=(18, 16, 18, 14)))
        self.notes.setHidden(not notes)  # Any earlier, it would flash up as a window of its own.


def _matrix(agreement: Agreement) -> QGridLayout:
    grid, count = QGridLayout(), len(agreement.classes)
    look = theme.current()
    grid.setSpacing(look.px(4))
    grid.setColumnMinimumWidth(1, look.px(24))
    grid.addWidget(label(tr("predicted"), "muted"), 0, 2, 1, count, ALIGN.AlignCenter)
    grid.addWidget(label(tr("actual"), "muted"), 2, 0, count, 1, ALIGN.AlignCenter)
    for place, name in enumerate(agreement.classes, 2):
        for cell in ((1, place), (place, 1)):
            heading = label(shortened(name, max(8, 48 // count)), "muted")
            heading.setMargin(look.px(6 if count <= 4 else 2))
            grid.addWidget(heading, *cell, ALIGN.AlignCenter)
    for (actual, predicted), cases in np.ndenumerate(agreement.matrix):
        figure = label(f"{cases:,}", bold=actual == predicted)
        colour = look.success if actual == predicted else look.error
        tint = theme.colour(colour, 0.2 if cases else 0.05).name(QColor.NameFormat.HexArgb)
        figure.setStyleSheet(f"background: {tint}; border-radius: 4px")
        figure.setAlignment(ALIGN.AlignCenter)
        figure.setMargin(look.px(10 if count <= 4 else 3))
        grid.setColumnMinimumWidth(predicted + 2, look.px(160) // count)
        grid.addWidget(figure, actual + 2, predicted + 2)
    return grid
