"""Painting a sheet. It is one item, since hundreds of text items would be slow."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem

from gui.look import theme
from gui.panels.weights.layout import WRAPPED, SheetLayout
from gui.panels.weights.sheet import Bar, Sheet, titles
from gui.plots.marks import Mark

Align = Qt.AlignmentFlag
LEFT, RIGHT = Align.AlignLeft | Align.AlignVCenter, Align.AlignRight | Align.AlignVCenter


class SheetItem(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self._content: tuple[Sheet, SheetLayout, int, int | None, bool] | None = None
        self._area = QRectF()

    def load(
        self,
        area: QRectF,
        sheet: Sheet,
        layout: SheetLayout,
        first: int,
        hovered: int | None,
        focus: bool,
    ) -> None:
        if area != self._area:
            self.prepareGeometryChange()
            self._area = area
        if (content := (sheet, layout, first, hovered, focus)) != self._content:
            self._content = content
            self.update()

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(self, painter: QPainter, *_: object) -> None:
        if self._content is None:
            return
        sheet, layout, first, hovered, has_focus = self._content
        look, rows = theme.current(), range(first, first + layout.shown)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint_header(painter, layout, "se" in sheet.cells)
        for place, row in enumerate(rows):
            band = QRectF(layout.rows)
            band.setTop(band.top() + place * layout.row_height)
            band.setHeight(layout.row_height)
            if row == sheet.chosen and (sheet.sentence or has_focus):
                edge = look.text if has_focus else None
                _fill(painter, band.adjusted(0, 1, 0, 0), theme.colour(look.chosen, 0.6), edge)
            elif row == hovered:
                _fill(painter, band.adjusted(0, 1, 0, 0), theme.colour(look.hover, 0.6))
            _paint_row(painter, sheet, layout, row, band)
        _paint_beneath(painter, layout)


def _fill(painter: QPainter, box: QRectF, colour: QColor, edge: str | None = None) -> None:
    painter.setPen(QColor(edge) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    radius = min(4, box.height() / 2)
    painter.drawRoundedRect(box, radius, radius)


def _paint_mark(painter: QPainter, column: str, at: QPointF, unit: float) -> None:
    """The optimum is a tick and not the usual star, which would hide a narrow interval."""
    look = theme.current()
    if column == "now":
        Mark("circle", 7.5 * unit, look.link, look.card).draw(painter, at)
    else:
        half = QPointF(0.9 * unit, 6 * unit)
        painter.fillRect(QRectF(at - half, at + half), look.success)


def _paint_header(painter: QPainter, layout: SheetLayout, has_errors: bool) -> None:
    look, header, names = theme.current(), layout.header, titles()
    painter.fillRect(QRectF(header.left(), header.bottom() - 1, header.width(), 1), look.border)
    painter.setFont(theme.font(0.85 * layout.size))
    for key, (left, width) in layout.columns.items():
        cell = QRectF(left, header.top(), width, header.height())
        painter.setPen(QColor(look.muted))
        if key == "bar":
            title = (names[key] if width > 100 * layout.unit else "95%") if has_errors else "0"
            painter.drawText(cell.adjusted(4 * layout.unit, 0, 0, 0), Align.AlignCenter, title)
            continue
        taken = painter.drawText(cell, LEFT if key == "name" else RIGHT, names[key])
        if key in ("now", "estimate"):
            place = QPointF(
                taken.left() - (7 if key == "now" else 5) * layout.unit, cell.center().y()
            )
            _paint_mark(painter, key, place, layout.unit)


def _paint_row(
    painter: QPainter, sheet: Sheet, layout: SheetLayout, row: int, band: QRectF
) -> None:
    look, unit, line = theme.current(), layout.unit, QRectF(band)
    if layout.is_stacked:
        middle = band.center().y() + unit
        line = QRectF(band.left(), middle - 16 * unit, band.width(), 16 * unit)
        strip = QRectF(
            band.left() + 5, middle + (band.height() - 30 * unit) / 4, band.width() - 15, 13 * unit
        )
        painter.setFont(theme.font(0.8 * layout.size))
        painter.setPen(QColor(look.muted))
        taken = painter.drawText(strip, LEFT, f"95%: {sheet.cells['interval'][row]}")
        strip.setLeft(max(strip.left() + 185 * unit, taken.right() + 6))
        painter.fillRect(
            QRectF(strip.left(), round(strip.center().y()), strip.width(), 1), look.border
        )
        _paint_bar(painter, sheet.bars[row], strip, unit)
    painter.setFont(theme.font(0.92 * layout.size))
    for key, (left, width) in layout.columns.items():
        cell = QRectF(left, line.top(), width, line.height())
        painter.setPen(QColor(look.link if key == "now" else look.text))
        if key == "name":
            name = fitted_name(sheet.names[row], QFontMetricsF(painter.font()), width)
            painter.drawText(cell, LEFT, name)
        elif key != "bar":
            painter.drawText(cell, RIGHT, sheet.cells[key][row])
        elif sheet.bars:
            _paint_bar(painter, sheet.bars[row], cell.adjusted(9 * unit, 0, -5 * unit, 0), unit)


def fitted_name(name: str, metrics: QFontMetricsF, width: float) -> str:
    """A category's name gives way before its level, which is what tells its rows apart."""
    feature, equals, level = name.partition("=")
    if not equals or "×" in name or metrics.horizontalAdvance(name) <= width:
        return metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, width)
    room = max(width - metrics.horizontalAdvance(equals + level), 0.36 * width)
    feature = metrics.elidedText(feature, Qt.TextElideMode.ElideRight, room)
    return metrics.elidedText(feature + equals + level, Qt.TextElideMode.ElideRight, width)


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


def _paint_beneath(painter: QPainter, layout: SheetLayout) -> None:
    look = theme.current()
    inset = 8 * layout.unit
    painter.setFont(theme.font(0.92 * layout.size))
    for box, text, is_warning in layout.notes:
        _fill(
            painter,
            box,
            QColor(look.warning_fill) if is_warning else theme.colour(look.chosen, 0.6),
        )
        painter.setPen(QColor(look.warning if is_warning else look.text))
        painter.drawText(box.adjusted(inset, 0, -inset, 0), WRAPPED, text)
    for box, (text, colour) in layout.remarks:
        if colour:
            _fill(
                painter, QRectF(box.left(), box.center().y() - 1.5, 1.4 * inset, 3), QColor(colour)
            )
        painter.setPen(QColor(look.muted))
        painter.drawText(box.adjusted(2 * inset * bool(colour), 0, 0, 0), WRAPPED, text)
