"""Three or more classes in the window: adding them, and the picture of where each wins."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from scipy.special import expit, softmax

from engine.analysis.viewing.slices import slice_of
from engine.files.loading import example_workspace
from engine.view import CANVAS
from gui.panels.data.model.boundary import boundary_line
from gui.panels.data.model.leading import changes_of_lead
from gui.panels.data.model.regions import Regions, disputes
from tests.gui.user import RIGHT


def with_classes(count, **settings):
    problem = example_workspace("three-blobs").run.problem.changed(**settings)
    while problem.class_count < count:
        problem = problem.with_class_added()
    return problem


def blobs(user, **settings):
    user.session.load(example_workspace("three-blobs"))
    user.session.change(**settings)
    user.settle()


def texts(plot):
    items = (item for item in plot.scene().items() if hasattr(item, "toPlainText"))
    return "\n".join(item.toPlainText() for item in items if item.isVisible())


@pytest.mark.parametrize(("count", "degree"), [(3, 1), (12, 1), (3, 2), (7, 3)])
def test_boundaries_run_wherever_the_winner_changes_and_nowhere_else(count, degree):
    problem, random = with_classes(count, degree=degree), np.random.default_rng(count)
    powers = [(total - j, j) for total in range(1, degree + 1) for j in range(total + 1)] + [(0, 0)]
    rows = random.normal(size=(count, len(powers))) / [3.0 ** sum(each) for each in powers]

    def scores(x, y):
        return np.tensordot(rows, [x**i * y**j for i, j in powers], 1)

    line = boundary_line(problem.model(rows), slice_of(problem), 0, CANVAS)
    ways = np.diff(line, axis=0)
    along = np.vstack([line[:-1] + share * ways for share in np.linspace(0, 1, 200 // degree**3)])
    along = along[np.isfinite(along).all(axis=1)]
    second, first = np.sort(scores(*along.T), axis=0)[-2:]
    assert (first - second).max() < (1e-12 if degree == 1 else 2e-3)
    x, y = np.meshgrid(*[np.linspace(-4.9, 4.9, 60)] * 2)
    changes = np.diff(scores(x, y).argmax(axis=0)) != 0
    middles = (x[:, 1:] + x[:, :-1])[changes] / 2 + 1j * y[:, 1:][changes]
    assert len(middles) > 20
    assert np.abs(middles[:, None] - along @ [1, 1j]).min(axis=1).max() < 0.1


def test_a_lead_is_shaded_as_deeply_among_ten_classes_as_among_three(user):
    blobs(user)
    regions = Regions(user.plot.canvas, user.plot.editor, None, None, None)
    few, many = (np.reshape([1.0, 2.0] + [0.9] * others, (-1, 1, 1)) for others in (1, 8))
    assert (regions.pixels(few) == regions.pixels(many)).all()
    assert (regions.pixels(few) != regions.pixels(2 * few)).any()


def test_along_one_feature_the_lead_changes_where_two_scores_tie():
    x = np.linspace(-5, 5, 77)
    assert changes_of_lead(x, np.array([-x - 1, 0 * x, 2 * x - 5])) == pytest.approx([-1, 2.5])


def test_a_class_is_added_in_training_chosen_by_its_key_and_undone(user):
    user.click(-2, -2)
    user.click(2, 2, RIGHT)
    user.key("Space")
    user.press(user.bench.toolbar.add_class)
    user.click(-2, 2)
    user.click(-3, -3, RIGHT)
    user.key("1", "2")
    user.click(3, 3, RIGHT)
    assert user.session.playing and user.points.y.tolist() == [0, 1, 2, 0, 1]
    user.key("Space", *["Ctrl+Z"] * 4)
    assert user.session.problem.class_count == 2
    assert [each.isVisible() for each in user.bench.toolbar.classes] == [True, True, False]
    user.click(0, 4)
    assert user.points.y.tolist() == [0, 1, 1]


def test_a_removed_class_takes_its_points_and_undo_brings_the_run_back(user):
    blobs(user)
    user.train(20)
    before, y = user.session.run, user.points.y
    user.key("1")
    user.press(user.bench.toolbar.remove_class)
    assert user.points.y.tolist() == (y[y != 1] // 2).tolist()
    assert user.session.run.model.parameters == pytest.approx(np.subtract(*before.model.rows[::-2]))
    user.key("Ctrl+Z")
    assert user.session.step == 20 and user.points.y.tolist() == y.tolist()
    assert user.session.run.model.rows.tolist() == before.model.rows.tolist()


def test_twelve_classes_fit_the_toolbar_and_a_thirteenth_is_refused(user):
    toolbar = user.bench.toolbar
    user.session.load(example_workspace("three-penguins"))
    for _ in range(10):
        user.press(toolbar.add_class)
    assert user.session.problem.class_count == 12
    assert user.window.notices.current.text == "The limit is 12 classes."
    assert toolbar.layout().sizeHint().width() <= 1366
    user.key("4")
    assert user.session.pointer.chosen_class == 4 and not user.session.view.layout.lower_panel
    user.key("V")
    assert user.session.view.layout.lower_panel == "surface"


@pytest.mark.parametrize(("title", "symbol"), [("Softmax", "P"), ("One against the rest", "f")])
def test_the_pointer_reads_off_each_class(user, title, symbol):
    blobs(user)
    user.choose(user.bench.sidebar.classes.multiclass, title)
    z = np.array([0.5, -1.0, 2.0])
    user.session.set_model(user.session.problem.model(np.c_[np.zeros((3, 2)), z]))
    user.hover(4, 4)
    chances = softmax(z) if symbol == "P" else expit(z)
    for subscript, chance in zip("₀₁₂", chances, strict=True):
        assert f"{symbol}{subscript} = {chance:.3g}" in texts(user.plot)
    assert ("no class claims" in [name for _, name in user.plot.legend.entries]) == (symbol == "f")


def test_a_place_is_in_dispute_unless_just_one_class_claims_it(user):
    Z = np.random.default_rng(0).normal(size=(4, 200))
    (none, _), (several, _) = disputes(user.plot.canvas, Z)
    assert ((none > 0) == ((Z > 0).sum(axis=0) == 0)).all()
    assert ((several > 0) == ((Z > 0).sum(axis=0) > 1)).all()


@pytest.mark.parametrize("lam", [0.0, 1.0])
def test_under_adam_the_path_ends_on_the_optimum_s_mark(user, lam):
    blobs(user, optimizer="adam", standardize=True, lam=lam)
    user.session.set_model(user.session.problem.model(np.arange(9.0) / 4))
    user.session.set_view(panel="landscape", landscape_axes=(3, 8), show_optimum=True)
    user.train(2_000)
    scene = user.part("landscape").current
    assert scene.titles == ["w₁[1]", "b[2]"]
    assert scene.optimum == pytest.approx(scene.path[-1], abs=1e-3)


def test_any_weight_can_be_typed_and_no_boundary_can_be_dragged(user):
    blobs(user)
    weights = user.unfold().model.weights
    user.type(weights.fields[5], "1.5")
    user.type(weights.fields[0], "1")
    assert user.session.run.model.rows.tolist() == [[1, 0, 0], [0, 0, 1.5], [0, 0, 0]]
    user.hover(1.5, 4.5)
    assert user.plot.viewport().cursor().shape() == Qt.CursorShape.CrossCursor


def test_long_class_names_give_way_in_a_narrow_window(user):
    user.session.load(example_workspace("iris"))
    user.window.resize(900, 640)
    user.frame()
    assert user.bench.toolbar.layout().sizeHint().width() <= 900
