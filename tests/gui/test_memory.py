import gc
import weakref

from PySide6.QtCore import Qt

from engine.view import PanelName
from tests.gui.tables import begin, passengers


def test_hidden_panels_let_go_of_a_tables_old_arrays(user):
    begin(user, passengers())
    user.train(5)
    designs = []
    for number, panel in enumerate([*PanelName.__args__, None]):
        designs.append(weakref.ref(user.session.problem.objective.design))
        user.session.set_view(panel=panel)
        user.session.edit(user.session.problem.with_removed([number]))
        user.settle()
        user.frame()
    gc.collect()
    assert [design() for design in designs] == [None] * len(designs)


def test_the_points_table_comes_back_sorted_and_scrolled(user):
    begin(user, passengers(), panel="points")
    table = user.part("points").table
    table.horizontalHeader().setSortIndicator(0, Qt.DescendingOrder)
    table.verticalScrollBar().setValue(20)
    user.settle()
    before = table.cells
    for panel in ("loss", "points"):
        user.session.set_view(panel=panel)
        user.settle()
    assert table.cells == before and table.rowAt(0) == 20
