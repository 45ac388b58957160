"""A sheet's rows, in Qt's table view."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView

from engine.messages import tr
from gui.look import theme
from gui.panels.weights.layout import HEADER, INDENT, SheetLayout
from gui.panels.weights.sheet import Bar, Sheet, tips, titles
from gui.plots.marks import Mark
from gui.widgets.number_table import LEFT, RIGHT, Heading, Index, NumberTable


class WeightRows(NumberTable):
    sheet: Sheet
    plan: SheetLayout
    keys: list[str]  # of the columns

    def __init__(self, choose: Callable[[int], object]) -> None:
        super().__init__(tr("Weights"), _Titles(Qt.Orientation.Horizontal))
        self._choose, self._hovered = choose, -1
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_sheet(self, sheet: Sheet, plan: SheetLayout, width: int) -> None:
        self.sheet, self.plan, self.keys = sheet, plan, list(plan.widths)
        names, meanings, header = titles(), tips(), round(HEADER * plan.unit)
        if "chi2" in sheet.cells:
            names["name"] = tr("feature")
        elif "odds_interval" not in sheet.cells:
            names["bar"] = "0" if sheet.bars else ""
        elif plan.widths.get("bar", 0) <= 100 * plan.unit:
            names["bar"] = "95%"
        if sheet.against:
            metrics = QFontMetricsF(theme.font(0.85 * plan.size))
            room = plan.widths["name"] - INDENT
            names["name"] = metrics.elidedText(sheet.against, Qt.TextElideMode.ElideRight, room)
        headings = [Heading(names[key], meanings.get(key, "")) for key in self.keys]
        self.contents.reshape(headings, len(sheet.names))
        for column, each in enumerate(plan.widths.values()):
            self.setColumnWidth(column, each)
        self.horizontalHeader().setFixedHeight(header)
        self.verticalHeader().setDefaultSectionSize(plan.row_height)
        self.resize(width, header + plan.shown * plan.row_height)
        if self.currentIndex().row() != sheet.chosen:
            self.updateGeometries()
            self.setCurrentIndex(self.contents.index(sheet.chosen, 0))
        self.viewport().update()

    def text(self, row: int, column: int) -> str:
        cells = self.sheet.cells | {"name": self.sheet.names}
        return cells[self.keys[column]][row] if self.keys[column] in cells else ""

    def tip(self, row: int, column: int) -> str:
        is_name = self.keys[column] == "name"
        return self.sheet.names[row] if is_name else self.sheet.flaws.get(row, "")

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and current.row() != self.sheet.chosen:
            self._choose(current.row())

    def hover_row(self, row: int) -> None:
        self._hovered = row
        self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.ignore()  # The panel fills the window.

    def paint_grounds(self, painter: QPainter) -> None:
        look, sheet, first = theme.current(), self.sheet, max(self.rowAt(0), 0)
        for row in range(first, min(first + self.plan.shown, len(sheet.names))):
            top = self.rowViewportPosition(row) + 1
            band = QRectF(0, top, self.viewport().width(), self.row_height - 1)
            if row == sheet.chosen and (sheet.sentence or self.hasFocus()):
                edge = look.text if self.hasFocus() else None
                fill(painter, band.adjusted(0.5, 0, -0.5, -0.5), look.chosen, edge=edge)
            elif row == self._hovered:
                fill(painter, band, look.hover)
            if sheet.classes:
                part, term = divmod(row, len(sheet.names) // len(sheet.classes))
                stripe = QRectF(0, top + 2 * (not term), 2, self.row_height - 2 * (not term))
                painter.fillRect(stripe, look.classes[sheet.classes[part]])
            if row in sheet.flaws:
                self._paint_flaw(painter, sheet.flaws[row], band)
            elif self.plan.is_stacked:
                self._paint_second_line(painter, row, band)

    def _paint_flaw(self, painter: QPainter, flaw: str, band: QRectF) -> None:
        """On the row's second line, or else across the columns that have no number."""
        if self.plan.is_stacked:
            line = band.adjusted(INDENT, band.height() / 2, 0, -self.plan.unit)
        else:
            taken = self.plan.widths["name"] + self.plan.widths.get("now", 0)
            line = band.adjusted(taken + 9 * self.plan.unit, 0, 0, 0)
        painter.setFont(theme.font(0.85 * self.plan.size))
        painter.setPen(QColor(theme.current().warning))
        metrics = QFontMetricsF(painter.font())
        text = metrics.elidedText(flaw, Qt.TextElideMode.ElideRight, line.width())
        painter.drawText(line, LEFT, text)

    def _paint_second_line(self, painter: QPainter, row: int, band: QRectF) -> None:
        look, unit = theme.current(), self.plan.unit
        top = band.center().y() + unit + (band.height() - 30 * unit) / 4
        strip = QRectF(INDENT, top, band.width() - 15, 13 * unit)
        painter.setFont(theme.font(0.8 * self.plan.size))
        painter.setPen(QColor(look.muted))
        text = tr("weight, 95%: {interval}").format(interval=self.sheet.cells["interval"][row])
        taken = painter.drawText(strip, LEFT, text)
        strip.setLeft(max(INDENT + 220 * unit, taken.right() + 6))
        painter.fillRect(
            QRectF(strip.left(), round(strip.center().y()), strip.width(), 1), look.border
        )
        _paint_bar(painter, self.sheet.bars[row], strip, unit)

    def paint_cell(self, painter: QPainter, cell: QRect, row: int, column: int) -> None:
        look, key, unit, line = theme.current(), self.keys[column], self.plan.unit, QRectF(cell)
        if row in self.sheet.flaws and key not in ("name", "now"):
            return
        if self.plan.is_stacked:
            line = QRectF(line.left(), line.center().y() - 15 * unit, line.width(), 16 * unit)
        painter.setFont(theme.font(0.92 * self.plan.size))
        painter.setPen(QColor(look.link if key == "now" else look.text))
        if key == "name":
            line.setLeft(INDENT)
            name = fitted_name(self.sheet.names[row], QFontMetricsF(painter.font()), line.width())
            painter.drawText(line, LEFT, name)
        elif key != "bar":
            painter.drawText(line, RIGHT, self.sheet.cells[key][row])
        elif self.sheet.bars:
            _paint_bar(
                painter, self.sheet.bars[row], line.adjusted(9 * unit, 0, -5 * unit, 0), unit
            )


class _Titles(QHeaderView):
    """They are the bars' legend too."""

    def paintSection(self, painter: QPainter, cell: QRect, column: int) -> None:
        table, look = self.parent(), theme.current()
        assert isinstance(table, WeightRows)
        key, unit = table.keys[column], table.plan.unit
        painter.fillRect(cell.adjusted(0, cell.height() - 1, 0, 0), look.border)
        painter.setFont(theme.font(0.85 * table.plan.size))
        painter.setPen(QColor(look.muted))
        align = {"name": LEFT, "bar": Qt.AlignmentFlag.AlignCenter.value}.get(key, RIGHT)
        line = QRectF(cell.adjusted(INDENT * (align != RIGHT), 0, 0, 0))
        taken = painter.drawText(line, align, table.contents.headings[column].title)
        if key in ("now", "estimate"):
            _paint_mark(painter, key, QPointF(taken.left() - 6 * unit, line.center().y()), unit)


def fitted_name(name: str, metrics: QFontMetricsF, width: float) -> str:
    """A category's name gives way before its level, which is what tells its rows apart."""
    feature, equals, level = name.partition("=")
    if not equals or "×" in name or metrics.horizontalAdvance(name) <= width:
        return metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, width)
    room = max(width - metrics.horizontalAdvance(equals + level), 0.36 * width)
    feature = metrics.elidedText(feature, Qt.TextElideMode.ElideRight, room)
    return metrics.elidedText(feature + equals + level, Qt.TextElideMode.ElideRight, width)


def fill(
    painter: QPainter, box: QRectF, colour: str, alpha: float = 0.6, edge: str | None = None
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(edge) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(colour, alpha))
    radius = min(4, box.height() / 2)
    painter.drawRoundedRect(box, radius, radius)


def _paint_mark(painter: QPainter, column: str, at: QPointF, unit: float) -> None:
    """The optimum is a tick and not the usual star, which would hide a narrow interval."""
    look = theme.current()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if column == "now":
        Mark("circle", 7.5 * unit, look.link, look.card).draw(painter, at)
    else:
        half = QPointF(0.9 * unit, 6 * unit)
        painter.fillRect(QRectF(at - half, at + half), look.success)


def _paint_bar(painter: QPainter, bar: Bar, cell: QRectF, unit: float) -> None:
    look, middle = theme.current(), QPointF(round(cell.center().x()), round(cell.center().y()))

    def at(place: float) -> QPointF:
        return middle + QPointF(0.5 + place * cell.width() / 2, 0.5)

    painter.fillRect(QRectF(middle.x(), cell.top(), 1, cell.height()), look.faint)
    if bar.low is not None and bar.high is not None:
        half = QPointF(0, 4.5 * unit)
        colour = theme.colour(look.muted if bar.low <= 0 <= bar.high else look.success, 0.35)
        painter.fillRect(QRectF(at(bar.low) - half, at(bar.high) + half), colour)
    if bar.estimate is not None:
        _paint_mark(painter, "estimate", at(bar.estimate), unit)
    _paint_mark(painter, "now", at(bar.now), unit)
