"""Places where the screen could keep what is no longer true."""

from tests.gui.anything.truths import the_screen_equals_a_full_repaint
from tests.gui.tables import begin, passengers


def test_a_narrow_plot_shows_its_new_ticks(user):
    begin(user, passengers(features=(0, 3)))
    for size in ((286, 400), (150, 333), (150, 330), (409, 313)):
        user.plot.setFixedSize(*size)
        user.window.grab()
        user.frame()
        the_screen_equals_a_full_repaint(user)


def test_the_read_out_is_painted_when_only_its_columns_move(user, monkeypatch):
    begin(user, passengers())
    readout = user.bench.readout
    with monkeypatch.context() as patch:
        patch.setattr("gui.bars.readout.decimals", lambda _: "0.000000000000")
        readout.refresh()
    user.train(1)  # The column stays wide,
    the_screen_equals_a_full_repaint(user)
    readout.is_brief = True  # until the read-out is laid out afresh.
    readout.refresh()
    the_screen_equals_a_full_repaint(user)
