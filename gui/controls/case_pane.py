"""Beneath the data plot: the values of the slice, or the probe's values and their sum."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.messages import tr
from gui.controls.case_fields import CaseFields
from gui.controls.widgets import column, icon_button, label, row
from gui.state.analyses import Analyses
from gui.state.framing import shown_slice
from gui.state.session import Session


class CasePane(QWidget):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.title, self.fields = label(bold=True), CaseFields(session)
        self.usual = icon_button(
            "reset", tr("Back to the mean or commonest level"), lambda: session.set_view(values=())
        )
        top = row(self.title, self.fields, self.usual, spacing=2)
        top.setStretch(1, 1)
        self.title.setFixedHeight(self.usual.sizeHint().height())
        for each in (self.title, self.usual):
            top.setAlignment(each, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(top, spacing=2, margins=(8, 2, 2, 0)))
        self.hide()

    def refresh(self) -> None:
        session = self._session
        state = session.problem, session.view, session.pointer.tool
        if state == self._shown:
            return
        self._shown, view = state, shown_slice(session.problem, session.view)
        self.title.setText(tr("Held at"))
        self.title.setToolTip(tr("The plot is a slice through the model, at these values"))
        self.usual.setEnabled(bool(session.view.values))
        self.fields.show_values(view.held, view.at)
        self.setVisible(bool(view.held))
