import subprocess
import sys
from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.lessons import find_lesson, read_lesson
from engine.lessons.format.lists import LISTS, shown_list
from engine.lessons.format.quantities import OF_EACH_CLASS, QUANTITIES, measure, shown
from engine.lessons.format.reader import parse_lesson
from engine.lessons.format.schema import (
    ClassPoints,
    Control,
    Data,
    Prediction,
    Step,
    StepSettings,
    StepView,
    Task,
)
from engine.lessons.format.tex import check_tex
from engine.lessons.format.text import filled, in_language
from engine.lessons.judging.attempt import Attempt
from engine.messages import InputError
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from tests.engine.lessons.files import COMMANDS, EXAMPLE, FIRST_EXAMPLE, MANUAL, damaged_examples
from tests.engine.lessons.student import Student
from tests.paths import ROOT

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def example_with(old, new):
    assert old in EXAMPLE
    return parse_lesson(EXAMPLE.replace(old, new, 1).encode())


def test_the_manuals_example_opens_by_its_path(tmp_path):
    path = tmp_path / "exam.toml"
    path.write_text(EXAMPLE, encoding="utf-8-sig")
    lesson = find_lesson(str(path))
    assert (lesson.title, len(lesson.steps), lesson.number) == ("Passing the exam", 3, None)


def test_the_manuals_first_lesson_can_be_solved():
    student = Student(parse_lesson(FIRST_EXAMPLE.encode()), 1)
    assert not student.is_done and student.weights(1, 1, -0.5).is_done


def test_the_manual_names_all_that_a_lesson_can_use():
    parts = (Data, Prediction, Step, StepSettings, StepView, Task)
    keys = [key for part in parts for key in part.__struct_fields__]
    keys = [key for key in keys if key not in ClassPoints.__struct_fields__]
    names = [
        *(f"{name}_class2" for name in OF_EACH_CLASS),
        *QUANTITIES,
        *LISTS,
        *get_args(Control),
        *keys,
    ]
    assert [name for name in names if f"`{name}`" not in MANUAL] == []
    check_tex(" ".join(COMMANDS).replace(r"\text", r"\text{a}"))


def test_a_missing_language_falls_back_to_the_other():
    title = example_with('title.en = "Find the boundary"', "").steps[1].title
    assert in_language(title, "en") == in_language(title, "zh") == "找到决策边界"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[data.exam]", "[data.exam", "not valid TOML.*line 3"),
        ('"Passing the exam"', '""', "^title: A title needs"),
        ('"Passing the exam"', "[" * 5_000, "nested too deeply"),
        ("title =", "a." * 20_000 + "b =", "nested too deeply"),
        ("title =", "#" * 1_000_000 + "\ntitle =", "1,000,000 bytes"),
        ("[1, 2, 4]", "[1, [2, 4]]", "^data.exam: Points must be"),
        ("[1, 2, 4]", "[nan]", "^data.exam: Coordinates"),
        ("[1, 2, 4]", str([1] * 5_001), "length <= 5000"),
        ("Six students", "x" * 1_500, "^step 1, text: .*1500"),
        ("weights =", "wieghts =", "^step 2: .*wieghts"),
        ("[2, -7]", "[2, -7, 1]", "^step 2, weights: .*need 2 numbers"),
        ("[2, -7]", "[2, nan]", "^step 2, weights 2: "),
        ('data = "exam"', 'data = "../iris.csv"', "^step 1, data: .*exam, clinic, blobs"),
        ("alpha = 0.3", "alfa = 0.3", "^step 1, settings: “alfa” is not one of: alpha"),
        ("alpha = 0.3", 'alpha = "big"', "^step 1, settings.alpha: Expected"),
        ("alpha = 0.3", "alpha = -1", "^step 1, settings: The learning rate"),
        ("live =", 'view.panel = "web"\nlive =', "^step 1, view.panel: "),
        ('"play"', '"shell"', "^step 1, controls 1: "),
        ("{step}", "{steps}", "^step 1, live: “steps” is not one of"),
        (r"\frac", r"\input", r"^step 1, formulas 1: .*\\input"),
        (r"\frac{1}", r"\text{<mi/>}", "only Latin letters"),
        (r"\frac{1}", r"\frac{1", "do not pair up"),
        (r"\frac{1}", r"\sqrt{" * 6 + "}" * 6, "too intricate"),
        (r"\frac{1}", "{(" * 5 + "(x)" * 60 + ")}" * 5, "too intricate"),
        ("cost.max", "price.max", "^step 1, task.goal: “price”"),
        ("cost.max = 0.45", "cost = { min = 2, max = 1 }", "min at most max"),
        ("cost.max = 0.45", "cost = {}", "needs a min"),
        ("goal = { cost.max = 0.45 }", "", "^step 1, task: .*exactly one of"),
        ("settings.alpha = 0.4", "weights = [1]", "^step 1, task.show: "),
        ('"No", right = true', '"No"', "^step 1, predict: .*a right one"),
        ("rises.min", "falls.min", "^step 1, task.note 1: “falls”"),
        ("{ value = 7,", '{ value = "x",', "^step 2, task.wrong 1: “x”"),
        ("wrong = [", "show.play = true\nwrong = [", "^step 2, task: “show” needs “goal”"),
        ("{points} patients", "{people}", "^step 3, task.choice 2: “people”"),
        ('["dose", "ward"]', '["dose", "age"]', "^step 3, settings: “age” is not one of: dose"),
        ('["dose", "ward"]', "3", "^step 3, settings: .*from 1 to 2"),
        ('"ward", "west"', '"ward", "north"', "^step 3, settings: “ward” has no such level"),
        ('y = "recovered"', 'y = "cured"', "^data.clinic: .*cured(?!.*--)"),
        ("east,yes,3", "east,yes,60000", "^data.clinic: .*50,000 points"),
        ('y = "recovered"', "class0 = [1]", "^data.clinic: Data is either"),
        ('axes = ["hours"]', 'count = "n"', "^data.exam: “count” needs “table”"),
        ("live =", "view.colour = 1\nlive =", "^step 1, view: “colour” is not one of: panel"),
        ('"boundary"', '"1 + 1"', "^step 2, task.answer: "),
        ('"boundary"', "inf", "^step 2, task.answer.value: .*1000000000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_refused_with_its_place(old, new, message):
    with pytest.raises(InputError, match=message):
        example_with(old, new)


def test_unreadable_files_are_refused_by_name(tmp_path):
    (tmp_path / "gbk.toml").write_bytes(EXAMPLE.replace("−", "-").encode("gb18030"))
    (tmp_path / "folder").mkdir()
    for name in ("gbk.toml", "folder", "missing.toml"):
        with pytest.raises(InputError, match=f"“{name}”"):
            read_lesson(tmp_path / name)


@pytest.mark.parametrize("number", ["0", "14", "-1", "", "9" * 5_000], ids=lambda text: text[:3])
def test_an_unknown_number_names_the_choices(number):
    with pytest.raises(InputError, match="from 1 to 13"):
        find_lesson(number)


def test_an_unknown_number_exits_with_status_2():
    main = ROOT / "main.py"
    command = [sys.executable, main, "--lesson", "99"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 2
    assert "from 1 to 13" in done.stderr and "Traceback" not in done.stderr


def test_only_plain_placeholders_are_filled():
    snapshot = take_snapshot(Attempt(parse_lesson(EXAMPLE.encode()), 1).opening.run)
    text = "{w} {w.__class__} {w!r} {w:>9} {"
    assert filled(text, "en", snapshot) == "2 {w.__class__} {w!r} {w:>9} {"


def test_quantities_agree_with_the_run():
    run = Attempt(parse_lesson(EXAMPLE.encode()), 1).opening.run
    now = {name: measure(name, take_snapshot(run)) for name in QUANTITIES}
    assert [now["next_w"], now["next_b"]] == pytest.approx(train(run, 1).model.parameters)
    assert now["next_w"] == pytest.approx(now["w"] - now["alpha"] * now["dj_dw"])
    assert now["log_likelihood"] == pytest.approx(-now["points"] * now["cost"])
    assert (now["boundary"], now["mistakes"], now["w2"]) == (3.5, 2, None)


def test_without_points_no_quantity_has_a_value():
    assert {shown(name, take_snapshot(Run.start(Problem.blank()))) for name in QUANTITIES} == {"–"}


@seeded
@given(damaged_examples() | st.binary(max_size=40))
def test_any_file_is_a_lesson_or_a_refusal(content):
    lesson = None
    with suppress(InputError):
        lesson = parse_lesson(content)
    for index in range(len(lesson.steps) if lesson else 0):
        attempt = Attempt(lesson, index)
        snapshot = take_snapshot(attempt.opening.run)
        attempt.judge()
        attempt.predict(0)
        attempt.submit("1", snapshot)
        attempt.remark(snapshot)
        assert all(shown_list(name, snapshot) for name in LISTS)
        assert all(shown(name, snapshot) for name in QUANTITIES)
