"""The scroll area round the probe's sum."""

from gui.widgets.basic import column, holder, row
from gui.widgets.snug_area import SnugArea
from gui.widgets.sum_table import SumTable
from tests.gui.anything.truths import pixels_on_screen

SNUG = 34  # pixels for a table of two rows without its bar


def test_two_scroll_bars_do_not_toggle_each_other_for_ever(user):
    """The upright bar narrows the table, whose own bar then makes it taller."""
    table = SumTable("sum", ruled=1)
    table.show_columns(("", "weight"), [(f"x{n}", "0.1234") for n in range(6)])
    area = SnugArea(holder(column(row(table), spacing=0)))
    area.setParent(user.window)
    area.show()
    outcomes = set()
    for width in range(500, 200, -4):
        for height in (20, 21, SNUG):  # all before the contents are laid out again
            area.resize(width, height)
        pixels_on_screen(user.window)
        scrolls = area.verticalScrollBar().isVisible()
        assert scrolls == (table.height() > SNUG)
        outcomes.add(scrolls)
    assert outcomes == {False, True}
