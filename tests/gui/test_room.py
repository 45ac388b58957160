"""Words and numbers keep their room, in narrow windows and beside long names."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QToolButton

from engine.column import Column
from engine.lessons import find_lesson
from tests.gui.anything.truths import no_button_is_squeezed, pixels_on_screen
from tests.gui.seeing import legend_of, texts_of
from tests.gui.tables import begin, clusters, table_of


@pytest.fixture
def penguins(user):
    user.example("All three penguins")
    return user


def resize(user, width):
    user.window.resize(width, 768)
    user.settle()
    user.frame()


def test_a_narrow_window_hides_no_axis_name(penguins):
    axes, card = penguins.bench.data_axes, penguins.bench.tabbed_card
    plot = penguins.part("landscape")
    for width, is_narrow in ((900, True), (1366, False)):
        resize(penguins, width)
        assert (axes.up.y() >= axes.across.y() + axes.across.height()) == is_narrow
        for choices in (axes.across, axes.up):
            assert choices.closed_text(choices.width() - 30) == choices.currentText()
            assert choices.visibleRegion().boundingRect() == choices.rect()
        title = plot.across.label.sceneBoundingRect().toRect()
        title.translate(plot.mapTo(card, QPoint()))
        assert not title.intersects(card.axis_chooser.geometry())
        assert (title.bottom() < card.axis_chooser.y()) == is_narrow


@pytest.mark.parametrize("panels", [{"panel": "code"}, {"lower_panel": "surface"}])
def test_the_probe_s_sum_leaves_the_data_a_picture(penguins, panels):
    def cards_with(probe):
        penguins.session.set_view(probe=probe, **panels)
        penguins.settle()
        pixels_on_screen(penguins.window)  # lets the nested layouts finish
        return [(card.isVisible(), card.height()) for card in penguins.bench.cards]

    pane = penguins.bench.data_card.pages["data"].below
    for size, least in (((1366, 768), 100), ((900, 768), 60), ((900, 640), 60)):
        penguins.window.resize(*size)
        before = cards_with(probe=False)
        cards_with(probe=True)
        assert penguins.plot.viewport_map.rect.height() >= least
        bar = pane.working.verticalScrollBar()
        bar.setValue(bar.maximum())
        assert pane.outcome.visibleRegion().boundingRect() == pane.outcome.rect()
        assert cards_with(probe=False) == before


def test_a_projector_shows_the_whole_sum_of_three_classes(user):
    user.example("Three blobs")
    user.key("F5")
    user.window.showNormal()
    user.session.set_view(probe=True)
    resize(user, 1366)
    pixels_on_screen(user.window)
    outcome = user.bench.data_card.pages["data"].below.outcome
    assert outcome.visibleRegion().boundingRect() == outcome.rect()


def test_the_toolbar_makes_room_for_what_a_lesson_gives_back(user):
    user.window.guide.open(find_lesson("4"))
    resize(user, 900)
    user.window.guide.leave()
    user.settle()
    no_button_is_squeezed(user)


def test_names_too_long_for_the_toolbar_cost_the_tools_no_words(user):
    names = tuple(f"Overweight, level {number}" for number in range(6))
    begin(user, table_of([np.arange(12.0)], np.arange(12) % 6, classes=names))
    buttons = user.bench.toolbar.findChildren(QToolButton)
    worded = {b.text() for b in buttons if b.toolButtonStyle() == Qt.ToolButtonTextBesideIcon}
    assert {"Lessons", "Brush", "Predict"} <= worded
    no_button_is_squeezed(user)


def test_the_toolbar_is_the_same_whatever_width_it_had_before(user):
    begin(user, table_of([np.arange(12.0)], np.arange(12) % 6, classes=tuple("012345")))
    buttons, looks = user.bench.toolbar.findChildren(QToolButton), {}
    for width in (1366, 900, 1366, 1100, 900, 1100, 1366):
        resize(user, width)
        no_button_is_squeezed(user)
        look = [(each.isVisible(), each.toolButtonStyle()) for each in buttons]
        assert looks.setdefault(width, look) == look


def test_a_button_is_not_left_lit_by_its_menu(user):
    button = user.bench.toolbar.parts["examples"].findChild(QToolButton)
    button.setAttribute(Qt.WA_UnderMouse)
    button.menu().popup(QPoint())
    button.menu().close()
    assert not button.underMouse()


def test_twelve_classes_fit_the_narrowest_presenter(user):
    user.window.appearance.toggle_presenting()
    begin(user, clusters(12))
    user.window.setWindowState(Qt.WindowNoState)
    resize(user, user.window.minimumWidth())
    no_button_is_squeezed(user)


def test_a_class_name_in_taller_letters_fits_a_narrow_presenter(user):
    """The toolbar is taller with its words than without, which must not start another fitting."""
    user.window.appearance.toggle_presenting()
    begin(user, table_of([np.arange(12.0)], np.arange(12) % 4, classes=("oak", "pine", "竹", "3")))
    user.window.setWindowState(Qt.WindowNoState)
    for width in (1366, 800, 1100, 900):
        resize(user, width)
        no_button_is_squeezed(user)


def test_long_names_leave_room_for_the_tools_words_and_every_column(penguins):
    buttons = penguins.bench.toolbar.findChildren(QToolButton)
    worded = {b.text() for b in buttons if b.toolButtonStyle() == Qt.ToolButtonTextBesideIcon}
    assert {"Chinstrap", "Brush", "Erase", "Predict"} <= worded
    penguins.session.set_view(panel="points")
    penguins.train(300)
    table = penguins.part("points").table
    for row in (0, 170, 338):  # Each species has its own widths.
        table.verticalScrollBar().setValue(row)
        penguins.frame()
        assert table.horizontalScrollBar().maximum() == 0
    assert table.contents.headings[1].tip.startswith("flipper length (mm)")
    penguins.bench.enlarge(penguins.bench.tabbed_card)
    penguins.settle()
    assert table.contents.headings[0].title == "bill length (mm)"


def test_the_digits_are_not_buried_in_rings(user):
    user.example("Handwritten digits")
    places = np.array(user.plot.editor.positions())
    user.key("Right")
    user.settle()
    assert user.session.step == 1 and (user.plot.editor.positions() == places).all()
    assert not any("misclassified" in name for name in legend_of(user.plot))
    assert texts_of(user.plot)["Slice at the values below"].right() < user.plot.legend.x()


def test_round_weights_are_not_padded_until_they_are_trained(user):
    readout = user.bench.readout
    problem = table_of([np.arange(4.0)], np.arange(4) % 2 == 0, [Column("dose = 1.50")])
    begin(user, problem, problem.model(np.array([-10.0, 0.25])))
    assert " ".join(readout.lines[0].split()).endswith("σ(−10·[dose = 1.50] + 0.25)")
    problem = clusters(3)
    begin(user, problem, problem.model(np.array([-1, 0, 5, 0, 1.5, 2, 1, 100, -4.0])))
    shown, height = " ".join(readout.lines[-1].split()), readout.height()
    assert shown.endswith("z₂ = 1·column 1 + 100·column 2 − 4")
    user.train(1)
    assert readout.equation.endswith(readout.lines[-1]) and readout.height() == height


def test_ten_class_buttons_keep_their_size_in_a_narrow_window(user):
    begin(user, clusters(10))
    resize(user, 900)
    assert all(each.width() >= 0.9 * each.sizeHint().width() for each in user.bench.toolbar.classes)
    resize(user, 1366)
    undo = user.bench.commands.undo
    assert any(each.isVisible() for each in undo.associatedObjects() if type(each) is QToolButton)


def test_a_lesson_without_the_toolbar_has_a_key_to_three_classes(user):
    user.menu("Lessons", "13  More than two classes")
    user.settle()
    user.key("PgDown")
    user.settle()
    assert not user.bench.toolbar.classes[0].isVisible()
    assert legend_of(user.plot) == ["0", "1", "2"]


def test_a_short_legend_takes_one_row(penguins):
    assert len({label.y() for _, label in penguins.plot.legend.items}) == 1


def test_chinese_stays_on_its_line(new_user):
    user = new_user("zh")
    begin(user, clusters(10), panel="points")
    readout, sums = user.bench.readout, user.part("points").cost
    image = sums.grab().toImage()
    inked = [
        [y for y in range(image.height()) for x in across if image.pixelColor(x, y).value() < 170]
        for across in (range(sums.indent), range(sums.indent, image.width()))
    ]
    assert abs(np.mean(inked[0]) - np.mean(inked[1])) < 1.5
    begin(user, clusters(10, degree=3))
    assert readout.all_weights.isVisible()
    assert readout.rect().contains(readout.all_weights.geometry())
