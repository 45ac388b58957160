"""The coefficient table, live: its rows, and beneath them what they mean."""

import math
from dataclasses import replace

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from engine.messages import tr
from gui.look import theme
from gui.panels.weights.layout import INSET, WRAPPED, Arranger, SheetLayout
from gui.panels.weights.rows import WeightRows, fill
from gui.panels.weights.sheet import Remark, Sheet, SheetMaker
from gui.state.analyses import Analyses
from gui.state.following import follow
from gui.state.session import Session
from gui.widgets.widget_panel import WidgetPanel

MARGIN = 4


class WeightsTable(WidgetPanel):
    sheet: Sheet

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session, self._analyses = session, analyses
        self._maker, self._arranger = SheetMaker(session, analyses), Arranger()
        self._plan: SheetLayout | None = None
        self.rows = WeightRows(self.choose)
        self.rows.setParent(self)
        self.rows.move(MARGIN, 0)
        self.rows.copy_asked.connect(self.copy)
        self.setMinimumSize(150, 100)

    def make_sheet(self) -> Sheet:
        return self._maker.sheet()

    def choose(self, row: int) -> None:
        part, term = divmod(row, self._session.snapshot.model.terms.count + 1)
        follow(
            self._session, label=self.sheet.classes[part] if self.sheet.classes else 0, term=term
        )

    def refresh(self) -> None:
        sheet, room = self.make_sheet(), self.size() - QSize(2 * MARGIN, 2)
        count, scale = len(sheet.names), theme.current().scale
        # With room to spare the type grows. A slide cannot scroll, so there it shrinks too.
        size = min(self.width() / 640, self.height() / (110 + 19 * count)) / scale
        least, most = (0.8, 1.4) if self.exporting else (1.0, 1.1)
        size = min(max(math.floor(10 * size) / 10, least), most)
        plan = self._arranger.arrange(sheet, room, size)
        if self.exporting and plan.shown < count:
            more = tr("The table has {count} rows. Export it as CSV for all.").format(count=count)
            sheet = replace(sheet, remarks=(Remark(more), *sheet.remarks))
            plan = self._arranger.arrange(sheet, room, size)
        self.sheet = sheet
        self.rows.show_sheet(sheet, plan, room.width())
        if plan != self._plan:
            self._plan = plan
            self.rows.setAccessibleDescription(f"{sheet.warning} {sheet.sentence}".strip())
            self.update()

    def copy(self) -> None:
        from engine.files.coefficients import class_rows
        from engine.files.spreadsheets import as_columns, delimited

        snapshot = self._session.snapshot
        found, is_fresh = self._analyses.each_summary(snapshot.problem)
        rows = class_rows(snapshot, found if is_fresh else None)
        QApplication.clipboard().setText(delimited(as_columns(rows), "\t"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self.exporting:
            self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, plan = theme.current(), self._plan
        if plan is None:
            return
        inset, gap = INSET * plan.unit, 4 * plan.unit
        top, width = self.rows.height() + gap, self.rows.width()
        with QPainter(self) as painter:
            painter.setFont(theme.font(0.92 * plan.size))
            for height, text, warns in plan.notes:
                box = QRectF(MARGIN, top, width, height - gap)
                fill(painter, box, look.warning_fill if warns else look.chosen, 1 if warns else 0.6)
                painter.setPen(QColor(look.warning if warns else look.text))
                painter.drawText(box.adjusted(inset, 0, -inset, 0), WRAPPED, text)
                top += height
            for height, (text, colour) in plan.remarks:
                box = QRectF(MARGIN + inset, top, width - inset, height)
                if colour:
                    dash = QRectF(box.left(), box.center().y() - 1.5, 1.4 * inset, 3)
                    fill(painter, dash, colour, 1)
                painter.setPen(QColor(look.muted))
                painter.drawText(box.adjusted(2 * inset * bool(colour), 0, 0, 0), WRAPPED, text)
                top += height
