"""The Weights panel has one face for machine learning, and one for statistics."""

from engine.files.loading import Request, load
from engine.lessons import find_lesson
from engine.lessons.format.scene import view_of
from tests.paths import ROOT


def columns(user):
    user.settle()
    user.session.set_view(panel="weights")
    user.settle()
    return user.part("weights").rows.keys


def switch(user):
    return user.bench.tabbed_card.pages["weights"].switch.beside


def test_it_opens_plain_and_remembers_the_switch(new_user):
    user = new_user()
    user.example("Overlapping blobs")
    assert columns(user) == ["name", "now", "bar", "estimate", "odds_ratio", "odds_interval"]
    assert not user.part("weights").sheet.remarks
    user.press(switch(user))
    assert {"se", "z", "p"} < set(columns(user))

    later = new_user()
    later.window.files.opener.begin(load(Request(example="berkeley")), Request())
    assert "p" in columns(later) and switch(later).isChecked()
    later.window.reset_preferences()
    assert "p" not in columns(later)


def test_older_work_shows_its_statistics_and_leaves_the_choice_alone(user):
    user.window.files.open(ROOT / "tests/fixtures/saved/version2-wide.logitlab")
    columns(user)
    assert "se" in user.part("weights").sheet.cells
    user.window.files.opener.begin(load(Request(example="berkeley")), Request())
    assert "se" not in columns(user)


def test_a_lesson_that_asks_for_a_standard_error_shows_it(user):
    steps = [step for step in find_lesson("9").steps if step.view.panel == "weights"]
    assert steps
    assert all(view_of(step.view, user.session.problem).weights.statistics for step in steps)
