"""A captured scene comes back from its lesson file exactly."""

import json
import os
import random
import tomllib
from collections import Counter

import numpy as np
import pytest
import tomli_w
from msgspec import structs

from engine.column import Column
from engine.lessons import built_in_lessons
from engine.lessons.authoring import writer
from engine.lessons.authoring.capture import captured
from engine.lessons.format.data import Datasets
from engine.lessons.format.reader import parse_lesson
from engine.lessons.format.scene import opening_scene
from engine.lessons.format.schema import Answer, Bounds, Choice, Data, LessonFile, Task
from engine.lessons.format.text import PLAIN_ASTERISK, filled
from engine.messages import InputError
from engine.problem.dataset import Dataset, Names
from engine.problem.examples import examples, load_example
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from engine.view import View
from tests.engine.files.test_saved_file_fuzz import mutated

EMPTY = LessonFile("Lecture", [])


def with_capture(file, problem, model=None, view=None, index=None, **words):
    step, data = captured(problem, model or Run.start(problem).model, view or View())
    step = structs.replace(step, **{"title": "Scene"} | words)
    return writer.with_scene(file, len(file.step) if index is None else index, step, data)


def reopened(file, index=0):
    lesson = writer.finished(file)
    return opening_scene(lesson.steps[index], lesson.data)


def overlap():
    return load_example("overlap")[0]


@pytest.mark.parametrize("name", examples())
def test_every_example_trains_on_as_it_would_have(name):
    problem = load_example(name)[0].changed(lam=0.3)
    model, view = train(Run.start(problem), 7).model, View.of(panel="weights", log_cost=True)
    scene = reopened(with_capture(EMPTY, problem, model, view))
    assert scene.view == view and scene.run.problem.settings == problem.settings
    assert scene.run.problem.dataset.names == problem.dataset.names
    ours, theirs = (train(run, 5).model for run in (scene.run, Run.start(problem, model)))
    assert ours.parameters.tolist() == theirs.parameters.tolist()


def test_the_same_points_are_held_out_after_some_were_removed():
    problem = overlap().changed(holdout=0.25, seed=4).with_removed(np.array([0, 5, 41]))
    again = reopened(with_capture(EMPTY, problem)).run.problem
    assert np.array_equal(again.points.x, problem.points.x)
    assert np.array_equal(again.split.held_out, problem.split.held_out)


def test_a_blank_canvas_is_a_scene():
    assert not len(reopened(with_capture(EMPTY, Problem.blank())).run.problem.points)


@pytest.mark.parametrize("lesson", built_in_lessons(), ids=lambda lesson: lesson.key)
def test_a_lesson_is_written_as_it_was_read(lesson):
    file = writer.file_of(lesson)
    assert writer.file_of(writer.finished(file)) == file


def test_a_note_is_shown_as_typed():
    typed = 'w * x * 2, {cost} and """\n<b>学生</b> \\n'
    lesson = writer.finished(with_capture(EMPTY, overlap(), text=writer.reworded("", typed, "en")))
    shown = filled(lesson.steps[0].text, "zh", take_snapshot(Run.start(overlap())))
    assert shown.replace(PLAIN_ASTERISK, "*").replace("\N{LINE SEPARATOR}", "\n") == typed


def test_names_hold_for_later_scenes_on_the_same_points_and_outlast_a_replacement():
    file = with_capture(EMPTY, overlap())
    data = writer.renamed(file.data["points-1"], ["score", "grade"], ["no", "yes"], "en")
    file = with_capture(structs.replace(file, data={"points-1": data}), overlap())
    assert len(file.data) == 1
    file = with_capture(file, overlap().with_removed(np.array([0])), index=0)
    for index, count in enumerate((79, 80)):
        problem = reopened(file, index).run.problem
        names = problem.dataset.names
        assert [column.name for column in names.columns] == ["score", "grade"]
        assert (names.classes, len(problem.points)) == (("no", "yes"), count)
    assert list(writer.with_steps(file, file.step[1:]).data) == ["points-1"]


def test_a_lecture_has_up_to_a_hundred_scenes():
    file = with_capture(EMPTY, overlap())
    file = writer.with_steps(file, file.step * 100)
    assert len(writer.finished(file).steps) == 100
    with pytest.raises(InputError, match="100 scenes"):
        with_capture(file, overlap())


def test_too_large_a_table_is_refused():
    chance = np.random.default_rng(0)
    dataset = Dataset.of(chance.normal(size=(2, 20_000)), chance.random(20_000) < 0.5)
    with pytest.raises(InputError, match="too large for a lesson"):
        with_capture(EMPTY, Problem(dataset, Settings()))


@pytest.mark.parametrize(("remembered", "shown"), [(-1, 0), (1, 1), (3, 2), (10**15, 2)])
def test_the_followed_weight_is_the_one_on_show(remembered, shown):
    scene = reopened(with_capture(EMPTY, overlap(), view=View.of(weights_row=remembered)))
    assert scene.view.weights.weights_row == shown


def test_more_than_a_lesson_holds_is_refused_by_name():
    names = Names(tuple(Column(f"c{number}") for number in range(201)), from_table=True)
    dataset = Dataset.of(np.arange(804.0).reshape(201, 4), np.array([0, 1, 0, 1]), names)
    problem = Problem(dataset, Settings(features=(0, 1)))
    view = View.of(values=tuple((column, 1.0) for column in range(201)))
    with pytest.raises(InputError, match=r"view\.values: .*200"):
        with_capture(EMPTY, problem, view=view)
    with pytest.raises(InputError, match=r"settings\.categories: .*200"):
        with_capture(EMPTY, problem.changed(categories=tuple(range(201))))


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        (Task("", answer=Answer(1)), "type the question"),
        (Task("?", answer=Answer("half")), "must be a number"),
        (Task("?", choice=[Choice("a"), Choice("b")]), "mark the right one"),
        (Task("?", choice=[Choice("a", right=True), Choice("", "No.")]), "no choice beside it"),
        (Task("?", goal={"cost": Bounds()}), "must be numbers"),
        (Task("?", goal={"accuracy": Bounds(min=90)}), "90%"),
        (Task("?", goal={"accuracy": Bounds(min=0.5)}), "before the student does anything"),
        (Task("?", goal={"holdout_cost": Bounds(max=0.5)}), "needs a hold-out set"),
    ],
)
def test_an_unfinished_question_is_named_with_its_scene(task, reason):
    file = with_capture(with_capture(EMPTY, overlap()), overlap(), task=task)
    with pytest.raises(writer.Unfinished, match=f"Scene 2: .*{reason}"):
        writer.finished(file)


def test_changed_captures_work_or_are_refused():
    """FUZZ_FILES sets how many to try."""
    few = overlap().changed(holdout=0.2).with_removed(np.arange(3, 77))
    file = with_capture(EMPTY, few, task=Task("?", goal={"cost": Bounds(max=0.1)}))
    file = with_capture(file, load_example("penguins")[0], view=View.of(panel="metrics"))
    original, counts = json.dumps(tomllib.loads(writer.as_toml(file).decode())), Counter()
    for seed in range(int(os.environ.get("FUZZ_FILES", 200))):
        try:
            content = tomli_w.dumps(json.loads(mutated(original.encode(), random.Random(seed))))
        except (TypeError, ValueError):
            continue  # TOML cannot spell it.
        try:
            lesson = parse_lesson(content.encode())
        except InputError:
            counts["refused"] += 1
        else:
            counts["opened"] += 1
            for step in lesson.steps:
                run = opening_scene(step, lesson.data).run
                take_snapshot(train(run, 2) if run.problem.split.trainable else run)
    assert min(counts["refused"], counts["opened"]) > 20


def test_a_lessons_table_has_its_label_last_whatever_the_names():
    table = "survived,age,sex\n1,20.5,f\n0,31,m\n0,45,f\n1,52,m\n"
    assert Datasets({"d": Data(table=table)}).problem("d").dataset.names.label == "sex"
