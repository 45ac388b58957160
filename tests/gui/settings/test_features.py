"""Choosing a table's features in the sidebar, and reading and typing many weights."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QToolButton

from engine.files.opening import open_saved
from engine.files.saving import save
from engine.problem.choosing import with_feature
from tests.gui.tables import begin, correlated, passengers
from tests.gui.user import LEFT, wait_until


def click(user, number, on_options=False):
    columns = user.bench.sidebar.features.columns
    columns.scrollToItem(columns.item(number))
    area = columns.visualItemRect(columns.item(number))
    place = QPoint(area.right() - 8 if on_options else 10, area.center().y())
    QTest.mouseClick(columns.viewport(), LEFT, pos=place)
    user.frame()


def choose(user, number, *titles):
    click(user, number, on_options=True)
    popup = QApplication.activePopupWidget()
    actions = popup.actions()
    for title in titles:
        action = next(each for each in actions if each.text() == title)
        menus = [menu for menu in popup.findChildren(QMenu) if menu.menuAction() is action]
        actions = menus[0].actions() if menus else []
    action.trigger()
    popup.close()
    user.activate()
    user.frame()


def ticks(user):
    columns = user.bench.sidebar.features.columns
    return [n for n in range(columns.count()) if columns.item(n).checkState() == Qt.Checked]


def test_the_list_is_for_tables_and_one_or_two_is_for_the_canvas(user):
    sidebar = user.unfold()
    assert sidebar.model.features.isVisible() and not sidebar.features.isVisible()
    begin(user, passengers())
    assert sidebar.features.isVisible() and not sidebar.model.features.isVisible()


def test_a_tick_in_mid_training_is_one_undo_and_says_which_rows_are_lost(user):
    begin(user, passengers(features=(3,)))
    features, before = user.bench.sidebar.features, user.session.problem
    user.key("Space")
    click(user, 0)
    assert user.session.playing
    assert (user.session.problem.terms.names, ticks(user)) == (["Fare", "Age"], [0, 3])
    assert features.rows_in_use.text() == "50 of 60 rows are in use; the rest lack Age."
    assert "50 complete rows, where it used 60" in user.window.notices.current.text
    user.key("Ctrl+Z")
    assert (user.session.problem, ticks(user)) == (before, [3])
    assert features.rows_in_use.text() == "60 points are in use."


def test_a_large_tables_ticks_are_worked_out_in_the_background(user):
    begin(user, correlated(4, rows=30_000, features=(0,)))
    changes = user.bench.sidebar.changes
    changes.make(with_feature, 1, True)
    changes.make(with_feature, 3, True)
    assert user.session.problem.settings.features == (0,)
    wait_until(lambda: ticks(user) == [0, 1, 3])
    x = user.points.x[[0, 1, 3]]
    largest = np.linalg.eigvalsh(np.corrcoef(x))[-1]
    assert user.session.problem.settings.alpha == pytest.approx(4 / largest)
    user.key("Ctrl+Z")
    assert user.session.problem.settings.features == (0,)


def test_a_change_of_terms_is_dropped_when_stopped_or_when_other_work_opens(user):
    begin(user, correlated(4, rows=30_000, features=(0,)))
    changes = user.bench.sidebar.changes
    changes.make(with_feature, 1, True)
    changes.stop.click()
    user.settle()
    assert ticks(user) == [0] and not changes.isVisible()
    changes.make(with_feature, 1, True)
    begin(user, passengers(features=(3,)))
    assert ticks(user) == [3]


def test_a_few_columns_are_listed_whole(user):
    begin(user, correlated(10))
    assert user.bench.sidebar.features.columns.verticalScrollBar().maximum() == 0


def test_the_slider_of_a_discrete_number_stops_at_its_values(user):
    begin(user, passengers())
    fields = user.bench.data_card.pages["data"].below.fields.fields
    user.slide(next(each for each in fields if each.feature.name == "Class").slider, 0.6, 0.9)
    assert dict(user.session.view.data.values) == {2: 3}


def test_a_new_point_has_a_real_value_of_a_discrete_number(user):
    begin(user, passengers())
    assert user.session.slice.at[2] % 1
    user.key("P")
    user.click(72, 3)
    assert len(user.points) == 51 and user.points.x[2, -1] == 2


def test_categories_references_and_interactions(user):
    begin(user, passengers(features=(1, 2)))
    choose(user, 2, "Treat its values as categories")
    choose(user, 2, "Reference level", "3")
    choose(user, 1, "Interaction with", "Class")
    own = ["Sex=male", "Class=1", "Class=2"]
    assert user.session.problem.terms.names == [*own, "Sex=male×Class=1", "Sex=male×Class=2"]
    user.press(user.bench.sidebar.features.interactions[0].findChild(QToolButton))
    assert user.session.problem.terms.names == own


def test_a_refusal_leaves_the_work_untouched(user):
    begin(user, correlated(30, features=(0,)))
    before = user.session.problem
    click(user, 0)
    assert "at least one feature" in user.window.notices.current.text
    choose(user, 0, "Treat its values as categories")
    assert "60 different values" in user.window.notices.current.text
    assert (user.session.problem, ticks(user), user.session.can_undo) == (before, [0], False)

    begin(user, correlated(30))
    user.choose(user.unfold().model.degree, "2")
    assert "495 terms" in user.window.notices.current.text
    assert (user.bench.sidebar.model.degree.value, user.session.can_undo) == (1, False)


def test_alpha_stays_safe_until_the_user_sets_it(user):
    begin(user, correlated(20, features=(0,)))
    user.type(user.unfold().model.lam, "0.5")
    for number in range(1, 19):
        click(user, number)
    x = user.points.x[:19]
    steepest = np.linalg.eigvalsh(np.corrcoef(x))[-1] / 4 + 0.5 / 60
    assert user.session.problem.settings.alpha == pytest.approx(1 / steepest)
    user.train(15)
    assert (np.diff(user.session.run.recent_costs) < 0).all()
    user.type(user.bench.sidebar.rate.field, "0.03")
    click(user, 19)
    assert user.session.problem.settings.alpha == 0.03


def test_two_hundred_columns_can_be_searched_read_and_typed(user):
    begin(user, correlated(200))
    features, readout = user.bench.sidebar.features, user.bench.readout
    QTest.keyClicks(features.filter, "N 17")
    assert sum(not features.columns.item(n).isHidden() for n in range(200)) == 11

    user.press(readout.all_weights)
    weights = readout.popup.weights
    weights.scroll_bar.setValue(weights.scroll_bar.maximum())
    user.frame()
    assert weights.titles[-1].whole_text == "w₂₀₀ column 200"
    user.type(weights.fields[-1], "-2.5")
    user.type(weights.bias, "3")
    readout.popup.close()
    assert user.session.run.model.parameters.tolist() == [0] * 199 + [-2.5, 3]
    user.settle()
    assert len(readout.lines) == 2
    assert readout.lines[1].endswith(f"… {201 - ''.join(readout.lines).count('·')} more)")


def test_pinned_runs_swap_their_classes_too(user):
    begin(user, passengers())
    user.train(20)
    session = user.session
    session.pin()
    session.change(alpha=0.01)
    before, name = session.pins[0].run, session.rivals[0].name
    session.swap_classes()
    (rival,) = session.rivals
    assert rival.problem.dataset is session.problem.dataset and rival.name == name
    assert (rival.model.parameters == -before.model.parameters).all()
    assert rival.trace.costs[:20] == pytest.approx(before.trace.costs[:20])
    session.undo()
    assert session.pins[0].run.model is before.model


def test_one_click_swaps_the_classes_and_undo_brings_them_back(user, tmp_path):
    begin(user, passengers(threshold=0.3))
    user.train(20)
    session, section = user.session, user.bench.sidebar.features
    before = session.run
    user.press(section.swap)
    user.frame()
    assert section.class_one.whole_text == "no"
    save(session.workspace, tmp_path / "work.logitlab")
    for run in (session.run, open_saved(tmp_path / "work.logitlab").run):
        assert run.problem.dataset.names.classes == ("yes", "no")
        assert (run.problem.points.y == 1 - before.problem.points.y).all()
        assert (run.model.parameters == -before.model.parameters).all()
        assert run.problem.settings.threshold == 0.7
        assert run.state_at(20).cost == pytest.approx(before.state_at(20).cost)
    session.undo()
    user.frame()
    assert section.class_one.whole_text == "yes"
    assert session.problem == before.problem
    assert (session.run.model.parameters == before.model.parameters).all()
