"""The coefficient table, live."""

import math
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar, QToolTip

from engine.messages import tr
from gui.panels.weights.layout import Arranger, SheetLayout
from gui.panels.weights.painting import SheetItem
from gui.panels.weights.sheet import Remark, Sheet, SheetMaker, tips
from gui.plots.canvas import Canvas
from gui.plots.interaction import Drag
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.basic import plain_tip

STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class WeightsTable(Plot):
    has_axes = False
    sheet: Sheet
    arrangement: SheetLayout

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Weights"))
        self._maker, self._arranger = SheetMaker(session, analyses), Arranger()
        self._item, self._chosen = SheetItem(), 0
        self.scene().addItem(self._item)
        self.scroller = QScrollBar(self)
        self.scroller.hide()
        self.scroller.valueChanged.connect(lambda: session.request_frame())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def draw(self, canvas: Canvas) -> None:
        area, sheet = QRectF(0, 0, self.width(), self.height()), self._maker.sheet()
        count, scale = len(sheet.names), self.look.scale
        # With room to spare the type grows. A slide cannot scroll, so there it shrinks too.
        size = min(area.width() / 640, area.height() / (110 + 19 * count)) / scale
        least, most = (0.8, 1.4) if self.exporting else (1.0, 1.1)
        size = min(max(math.floor(10 * size) / 10, least), most)
        layout = self._arranger.arrange(sheet, area, size)
        if self.exporting and layout.shown < count:
            more = Remark(
                tr("The table has {count} rows. Export it as CSV for all.").format(count=count)
            )
            sheet = replace(sheet, remarks=(more, *sheet.remarks))
            layout = self._arranger.arrange(sheet, area, size)
        self.sheet, self.arrangement = sheet, layout
        self._scroll(count, layout)
        hovered = self._row_at(self.pointer) if self.pointer else None
        self._item.load(area, sheet, layout, self.scroller.value(), hovered, self.hasFocus())
        self.setAccessibleDescription(" ".join([sheet.warning, sheet.sentence]).strip())

    def _scroll(self, count: int, layout: SheetLayout) -> None:
        bar, rows = self.scroller, layout.rows.toRect()
        bar.setRange(0, count - layout.shown)
        bar.setPageStep(layout.shown)
        bar.setVisible(layout.shown < count)
        bar.setGeometry(rows.right() - 8, rows.top(), 10, rows.height())
        if self.sheet.chosen != self._chosen:
            self._chosen = self.sheet.chosen
            bar.setValue(min(max(bar.value(), self._chosen + 1 - layout.shown), self._chosen))

    def _row_at(self, pixel: QPointF) -> int | None:
        place = self.arrangement.row_at(pixel)
        return None if place is None else place + self.scroller.value()

    def copy(self) -> None:
        from engine.files.coefficients import coefficient_rows
        from engine.files.spreadsheets import as_columns, delimited

        summary, is_fresh = self.analyses.summary(self.session.snapshot.problem)
        rows = coefficient_rows(self.session.snapshot, summary if is_fresh else None)
        QApplication.clipboard().setText(delimited(as_columns(rows), "\t"))

    def press(self, pixel: QPointF, event: QMouseEvent) -> Drag | None:
        if (row := self._row_at(pixel)) is not None:
            self.session.set_view(weights_row=row)
        return None

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroller.wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in STEPS:
            row = self.sheet.chosen + STEPS[event.key()]
            self.session.set_view(weights_row=min(max(row, 0), len(self.sheet.names) - 1))
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.session.request_frame()
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        pixel = QPointF(event.pos())
        column, row = self.arrangement.column_at(pixel), self._row_at(pixel)
        tip = tips().get(column or "", "") if self.arrangement.header.contains(pixel) else ""
        if row is not None and column == "name":
            tip = self.sheet.names[row]
        QToolTip.showText(event.globalPos(), plain_tip(tip), self)
        return True
