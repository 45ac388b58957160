import gc
import weakref

from engine.view import PanelName
from gui.layout import workbench
from tests.gui.tables import begin, passengers


def test_hidden_panels_let_go_of_a_bulky_tables_old_arrays(user, monkeypatch):
    monkeypatch.setattr(workbench, "BULKY", 0)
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
