"""Places where the screen could keep what is no longer true."""

from tests.gui.anything.truths import the_screen_equals_a_full_repaint
from tests.gui.tables import begin, passengers


def test_a_narrow_plot_that_grows_shows_its_new_ticks(user):
    user.click(1, 1)
    for width in (150, 400):
        user.part("cost").setFixedWidth(width)
        user.frame()
        the_screen_equals_a_full_repaint(user)


def test_the_read_out_is_painted_when_only_its_columns_move(user, monkeypatch):
    begin(user, passengers())
    readout = user.bench.readout
    with monkeypatch.context() as patch:
        patch.setattr("gui.bars.readout.percent", lambda _: "100.000000%")
        user.train(1)
    user.train(1)  # The column stays wide,
    the_screen_equals_a_full_repaint(user)
    readout.is_brief = True  # until the read-out is laid out afresh.
    readout.refresh()
    the_screen_equals_a_full_repaint(user)
