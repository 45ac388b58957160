"""Where each part of a sheet goes."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from gui.look import theme
from gui.panels.weights.sheet import Remark, Sheet, titles

WRAPPED = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextWordWrap.value
# A number is never cut, so a narrow panel leaves out whole columns, from the end of this list.
BY_NEED = ("name", "now", "estimate", "odds_ratio", "bar", "p", "se", "z")
EXTRAS = ("interval", "odds_interval")  # only where there is room to spare
# The least widths, which keep the columns still as the numbers change.
SAMPLES = {"now": "−0.00000", "estimate": "−0.00000", "z": "−0.00", "p": "0.00000"}
ONE_LINE, TWO_LINES = 19, 31  # the least height of a row
NARROW_BAR, WIDE_BAR = 62, 140
Columns = dict[str, tuple[float, float]]  # left and width


@dataclass(frozen=True)
class SheetLayout:
    size: float  # of the type
    columns: Columns
    header: QRectF
    rows: QRectF
    row_height: float
    shown: int  # how many rows fit
    is_stacked: bool  # each bar has a line of its own, beneath its numbers
    notes: tuple[tuple[QRectF, str, bool], ...]  # with whether each is a warning
    remarks: tuple[tuple[QRectF, Remark], ...]

    @property
    def unit(self) -> float:
        return theme.current().scale * self.size

    def row_at(self, pixel: QPointF) -> int | None:
        """Counted from the first on show."""
        inside = self.rows.contains(pixel) and pixel.y() < self.rows.bottom()
        return int((pixel.y() - self.rows.top()) // self.row_height) if inside else None

    def column_at(self, pixel: QPointF) -> str | None:
        spans = self.columns.items()
        return next((key for key, (left, width) in spans if 0 <= pixel.x() - left < width), None)


class Arranger:
    """Remembers the room that things have needed, so that nothing jumps back and forth."""

    def __init__(self) -> None:
        self._shape: object = None
        self._room: dict[str, float] = {}

    def arrange(self, sheet: Sheet, area: QRectF, size: float) -> SheetLayout:
        if (shape := (sheet.names, area, size, tuple(sheet.cells))) != self._shape:
            self._shape, self._room = shape, {}
        area = area.adjusted(4, 0, -4, -2)
        needs = self._needs(sheet, area.width(), size)
        inline = self._arranged(sheet, area, size, needs)
        if "se" not in sheet.cells or "interval" in inline.columns:
            return inline
        numbers = {key: need for key, need in needs.items() if key not in ("bar", *EXTRAS)}
        stacked = self._arranged(sheet, area, size, numbers)
        return (
            stacked if stacked.shown == len(sheet.names) and len(stacked.remarks) >= 2 else inline
        )

    def _arranged(
        self, sheet: Sheet, area: QRectF, size: float, needs: dict[str, float]
    ) -> SheetLayout:
        unit, count, is_stacked = theme.current().scale * size, len(sheet.names), "bar" not in needs
        columns = _columns(sheet, needs, area.adjusted(5, 0, -10, 0), size)
        header = QRectF(area.left(), area.top(), area.width(), 20 * unit)
        metrics, inset = QFontMetricsF(theme.font(0.92 * size)), 8 * unit

        def height_of(text: str, width: float) -> float:
            return metrics.boundingRect(QRectF(0, 0, width, 0), WRAPPED, text).height()

        texts = [(sheet.warning, True), (_with_left_out(sheet, columns), False)]
        texts = [(text, is_warning) for text, is_warning in texts if text]
        heights = [
            self._at_least(
                f"note {is_warning} {is_stacked}", height_of(text, area.width() - 2 * inset) + inset
            )
            for text, is_warning in texts
        ]
        remarks = [
            (height_of(each.text, area.width() - 3 * inset) + unit, each) for each in sheet.remarks
        ]

        def room_for_rows() -> float:
            beneath = sum(heights) + 4 * unit * len(heights) + sum(each for each, _ in remarks)
            return area.bottom() - header.bottom() - beneath - 4 * unit

        # The rows come before all but two remarks, and three rows before anything.
        least = round((TWO_LINES if is_stacked else ONE_LINE) * unit)
        while len(remarks) > 2 and room_for_rows() < count * least:
            remarks.pop()
        while remarks and room_for_rows() < min(count, 3) * least:
            remarks.pop()
        row_height = min(max(room_for_rows() // count, least), least + round(10 * unit))
        shown = min(max(int(room_for_rows() // row_height), 1), count)
        rows = QRectF(area.left(), header.bottom(), area.width(), shown * row_height)

        top, notes, placed = rows.bottom() + 4 * unit, [], []
        for height, note in zip(heights, texts, strict=True):
            notes.append((QRectF(area.left(), top, area.width(), height), *note))
            top += height + 4 * unit
        for height, remark in remarks:
            placed.append((QRectF(area.left() + inset, top, area.width() - inset, height), remark))
            top += height
        beneath = tuple(notes), tuple(placed)
        return SheetLayout(size, columns, header, rows, row_height, shown, is_stacked, *beneath)

    def _at_least(self, name: str, needed: float) -> float:
        self._room[name] = max(self._room.get(name, 0.0), needed)
        return self._room[name]

    def _needs(self, sheet: Sheet, room: float, size: float) -> dict[str, float]:
        """The least width of each column."""
        unit, names = theme.current().scale * size, titles()
        body = QFontMetricsF(theme.font(0.92 * size)).horizontalAdvance
        head = QFontMetricsF(theme.font(0.85 * size)).horizontalAdvance
        needs = {"name": min(_widest_name(sheet, size), 0.2 * room), "bar": NARROW_BAR * unit}
        for key in sheet.cells.keys() & names.keys():
            title = head(names[key]) + 9 * unit * (key in ("now", "estimate"))
            widest = max(*map(body, sheet.cells[key]), body(SAMPLES.get(key, "")), title)
            needs[key] = self._at_least(key, widest + 7 * unit)
        return needs


def _widest_name(sheet: Sheet, size: float) -> float:
    return max(map(QFontMetricsF(theme.font(0.92 * size)).horizontalAdvance, sheet.names)) + 2


def _columns(sheet: Sheet, needs: dict[str, float], area: QRectF, size: float) -> Columns:
    unit, whole_name = theme.current().scale * size, _widest_name(sheet, size)
    widths: dict[str, float] = {}

    def spare() -> float:
        return area.width() - sum(widths.values())

    for key in filter(needs.__contains__, BY_NEED):
        if len(widths) < 2 or needs[key] <= spare():
            widths[key] = needs[key]
    # What is left goes to the names until they are whole, then to the bars and the gaps.
    widths["name"] += min(whole_name - widths["name"], spare(), 0.2 * area.width())
    for key in filter(needs.__contains__, EXTRAS):
        if needs[key] + 1.5 * (WIDE_BAR - NARROW_BAR) * unit <= spare():
            widths[key] = needs[key]
    numbers = widths.keys() - {"name", "bar"}
    gap = min((0.3 if "bar" in widths else 1) * spare() / len(numbers), 30 * unit)
    for key in numbers:
        widths[key] += gap
    widths["bar" if "bar" in widths else "name"] += spare()
    columns, left = {}, area.left()
    for key in filter(widths.__contains__, titles()):
        columns[key] = left, widths[key]
        left += widths[key]
    return columns


def _with_left_out(sheet: Sheet, columns: Columns) -> str:
    """The chosen row's sentence, and those of its numbers that have no column."""
    left_out = [key for key in titles() if key in BY_NEED and key in sheet.cells.keys() - columns]
    numbers = ", ".join(
        f"{titles()[key]}\xa0=\xa0{sheet.cells[key][sheet.chosen]}" for key in left_out
    )
    return f"{sheet.sentence}  {numbers}".strip() if sheet.sentence else ""
