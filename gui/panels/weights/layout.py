"""Which columns, rows and remarks of a sheet there is room for."""

import math
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from gui.look import theme
from gui.panels.weights.sheet import Remark, Sheet, titles
from gui.widgets.number_table import SCROLL_BAR

WRAPPED = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextWordWrap.value
EXTRAS = ("interval", "odds_interval")  # only where there is room to spare
# The least widths, which keep the columns still as the numbers change.
SAMPLES = {"now": "−0.00000", "estimate": "−0.00000", "z": "−0.00", "p": "0.00000"}
HEADER, ONE_LINE, TWO_LINES = 20, 19, 31  # the least heights
NARROW_BAR, WIDE_BAR = 62, 140
INSET, INDENT = 8, 5  # of the text beneath the rows, and of the names


@dataclass(frozen=True)
class SheetLayout:
    size: float  # of the type
    widths: dict[str, int]  # of the columns on show, from left to right
    row_height: int
    shown: int  # how many rows fit
    is_stacked: bool  # each bar has a line of its own, beneath its numbers
    notes: list[tuple[float, str, bool]]  # with the height of each, and whether it is a warning
    remarks: list[tuple[float, Remark]]

    @property
    def unit(self) -> float:
        return theme.current().scale * self.size


class Arranger:
    """Remembers the room that things have needed, so that nothing jumps back and forth."""

    def __init__(self) -> None:
        self._shape: object = None
        self._room: dict[str, float] = {}

    def arrange(self, sheet: Sheet, room: QSize, size: float) -> SheetLayout:
        if (shape := (sheet.names, room, size, tuple(sheet.cells))) != self._shape:
            self._shape, self._room = shape, {}
        needs = self._needs(sheet, room.width(), size)
        inline = self._arranged(sheet, room, size, needs, False)
        if "se" not in sheet.cells or "interval" in inline.widths:
            return inline
        numbers = {key: need for key, need in needs.items() if key not in ("bar", *EXTRAS)}
        stacked = self._arranged(sheet, room, size, numbers, True)
        is_whole = stacked.shown == len(sheet.names) and len(stacked.remarks) >= 2
        return stacked if is_whole else inline

    def _arranged(
        self, sheet: Sheet, room: QSize, size: float, needs: dict[str, float], is_stacked: bool
    ) -> SheetLayout:
        unit, count = theme.current().scale * size, len(sheet.names)
        widths = _widths(sheet, needs, room.width() - SCROLL_BAR, size)

        def height_of(text: str, insets: int) -> float:
            line = QRectF(0, 0, room.width() - insets * INSET * unit, 0)
            return QFontMetricsF(theme.font(0.92 * size)).boundingRect(line, WRAPPED, text).height()

        notes = [
            (self._at_least(f"{warns} {is_stacked}", height_of(text, 2) + 12 * unit), text, warns)
            for text, warns in ((sheet.warning, True), (_with_left_out(sheet, widths), False))
            if text
        ]
        remarks = [(height_of(each.text, 3) + unit, each) for each in sheet.remarks]

        def room_for_rows() -> float:
            beneath = sum(each[0] for each in notes) + sum(each[0] for each in remarks)
            return room.height() - (HEADER + 4) * unit - beneath

        # The rows come before all but two remarks, and three rows before anything.
        least = round((TWO_LINES if is_stacked else ONE_LINE) * unit)
        while remarks and room_for_rows() < least * (count if len(remarks) > 2 else min(count, 3)):
            remarks.pop()
        row_height = min(max(int(room_for_rows() // count), least), least + round(10 * unit))
        shown = min(max(int(room_for_rows() // row_height), 1), count)
        return SheetLayout(size, widths, row_height, shown, is_stacked, notes, remarks)

    def _at_least(self, name: str, needed: float) -> float:
        self._room[name] = max(self._room.get(name, 0.0), needed)
        return self._room[name]

    def _needs(self, sheet: Sheet, room: float, size: float) -> dict[str, float]:
        """The least width of each column."""
        unit, names, body = theme.current().scale * size, titles(), theme.font(0.92 * size)
        share = 0.3 if sheet.classes else 0.2
        name = min(_widest((*sheet.names, sheet.against), body) + 2, share * room) + INDENT
        needs = {"name": name, "bar": NARROW_BAR * unit}
        for key in sheet.cells.keys() & names.keys():
            mark = 9 * unit * (key in ("now", "estimate"))
            title = _widest((names[key],), theme.font(0.85 * size)) + mark
            widest = max(_widest((*sheet.cells[key], SAMPLES.get(key, "")), body), title)
            needs[key] = self._at_least(key, widest + 7 * unit)
        return needs


@lru_cache(maxsize=32)
def _widest(texts: tuple[str, ...], font: QFont) -> float:
    return max(map(QFontMetricsF(font).horizontalAdvance, texts))


def _widths(sheet: Sheet, needs: dict[str, float], room: int, size: float) -> dict[str, int]:
    unit = theme.current().scale * size
    widths: dict[str, float] = {}

    def spare() -> float:
        return room - sum(widths.values())

    for key in filter(needs.__contains__, sheet.by_need):
        if len(widths) < 2 or needs[key] <= spare():
            widths[key] = needs[key]
    # What is left goes to the names until they are whole, then to the bars and the gaps.
    whole_name = _widest((*sheet.names, sheet.against), theme.font(0.92 * size)) + 2 + INDENT
    widths["name"] += min(whole_name - widths["name"], spare(), 0.2 * room)
    for key in filter(needs.__contains__, EXTRAS):
        if key not in widths and needs[key] + 1.5 * (WIDE_BAR - NARROW_BAR) * unit <= spare():
            widths[key] = needs[key]
    numbers = widths.keys() - {"name", "bar"}
    widest_gap = 30 if "bar" in sheet.by_need else 60
    gap = min((0.3 if "bar" in widths else 1) * spare() / len(numbers), widest_gap * unit)
    for key in numbers:
        widths[key] = math.floor(widths[key] + gap)
    widths["bar" if "bar" in widths else "name"] += spare()
    return {key: round(widths[key]) for key in titles() if key in widths}


def _with_left_out(sheet: Sheet, widths: dict[str, int]) -> str:
    """The chosen row's sentence, and those of its numbers that have no column."""
    if sheet.chosen in sheet.flaws:
        return sheet.sentence
    unsaid = sheet.cells.keys() - widths - {"odds_interval"}  # The sentence gives that.
    left_out = [key for key in titles() if key in sheet.by_need and key in unsaid]
    numbers = ", ".join(
        f"{titles()[key]}\xa0=\xa0{sheet.cells[key][sheet.chosen]}" for key in left_out
    )
    return f"{sheet.sentence}  {numbers}".strip() if sheet.sentence else ""
