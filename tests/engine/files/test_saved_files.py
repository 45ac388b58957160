"""Saving and opening: exact, atomic, and firm with damaged files."""

import errno
import json
import os
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from engine.files.opening import open_saved
from engine.files.saving import save
from engine.lessons import built_in_lessons
from engine.lessons.format.scene import opening_scene
from engine.messages import InputError
from engine.problem.problem import Problem
from engine.runs import training
from engine.runs.comparing import pinned
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from engine.view import View
from engine.workspace import Workspace
from tests.engine.support import METHODS, bits, cloud, overlapping, problem_of, start
from tests.paths import FIXTURES, ROOT

VERSION_1 = FIXTURES / "saved" / "version1.logitlab"
PAUSE_IN_MID_SAVE = """
import sys
from pathlib import Path
from engine.files.opening import open_saved
from engine.files.saving import save
from engine.workspace import Workspace

def pause(share):
    if share > 0.8:
        print("writing", flush=True)
        sys.stdin.read()

path = Path(sys.argv[1])
save(Workspace(open_saved(path).run), path, pause)
"""


@pytest.fixture
def path(tmp_path):
    copy = tmp_path / "work.logitlab"
    copy.write_bytes(VERSION_1.read_bytes())
    return copy


def reopened(workspace, path):
    save(workspace, path)
    return open_saved(path)


@pytest.mark.parametrize(("optimizer", "batch"), METHODS)
@pytest.mark.parametrize("steps_since_edit", [0, 250])
def test_training_goes_on_bit_identically(path, optimizer, batch, steps_since_edit):
    problem = overlapping(optimizer=optimizer, batch=batch, standardize=True, holdout=0.2)
    run = train(start(problem), 30)
    edited = problem.with_added(np.ones((2, 1)), True).with_removed(np.array([4]))
    run = train(run.edited(edited), steps_since_edit)
    opened = reopened(Workspace(run), path).run
    assert bits(train(opened, 40).head) == bits(train(run, 40).head)
    assert bits(opened.state_at(17)) == bits(run.state_at(17))
    assert opened.trace.rows.tobytes() == run.trace.rows.tobytes()


def test_the_scene_of_every_lesson_step_comes_back(path):
    for lesson in built_in_lessons():
        for step in lesson.steps:
            scene = opening_scene(step, lesson.data)
            before, after = scene.run.problem, reopened(scene, path).run.problem
            assert (after.dataset.names, after.terms) == (before.dataset.names, before.terms)
            np.testing.assert_array_equal(after.points.x, before.points.x)


def test_view_pins_and_cursor_come_back(path):
    run = train(start(overlapping()), 30)
    view = View.of(panel=None, data_range=(0.1, 0.2, -3.0, 1e9), speed="max", stop_at=99)
    opened = reopened(Workspace(run, view, pinned((), run.forked(9), racing=True), 12), path)
    (pin,) = opened.pins
    assert (opened.view, opened.cursor, pin.racing, pin.run.step) == (view, 12, True, 9)
    assert pin.run.problem == opened.run.problem


def test_an_empty_canvas_and_a_blow_up_come_back(path):
    assert take_snapshot(reopened(Workspace(start(Problem.blank())), path).run).evaluation is None
    run = train(start(overlapping(alpha=100.0, lam=100.0)), 500)
    opened = reopened(Workspace(run), path).run
    assert (opened.ending, bits(opened.head)) == ("diverged", bits(run.head))


def test_a_table_with_a_category_comes_back_when_every_point_is_erased(path):
    problem = problem_of(np.array([[1.0, 2, 3], [0, 1, 1]]), np.array([0, 1, 0]), categories=(1,))
    erased = problem.with_removed(np.arange(3))
    assert reopened(Workspace(Run.start(erased)), path).run.problem.terms == erased.terms


def test_a_run_with_thinned_checkpoints_comes_back(path, monkeypatch):
    monkeypatch.setattr(training, "MOST_CHECKPOINTS", 4)
    run = start(overlapping())
    for turn, steps in enumerate([600, 1_200, 30, 2_500, 1_100, 5_000, 9_000]):
        run = train(run.edited(run.problem.changed(seed=turn)), steps)
        assert reopened(Workspace(run), path).run.step == run.step
    assert run.sparsity >= 4


def test_the_version_1_file_still_opens_and_trains():
    workspace = open_saved(VERSION_1)
    run = workspace.run
    assert (run.step, workspace.cursor, workspace.view.cost.log_cost) == (260, 25, True)
    assert [segment.step for segment in run.segments] == [0, 20, 40]
    assert [pin.run.problem.settings.optimizer for pin in workspace.pins] == ["gd"]
    assert (run.problem.settings.optimizer, run.problem.settings.holdout) == ("adam", 0.25)
    assert run.problem.terms.names[:2] == ["密度", "width"]
    assert len(run.problem.points) == 24
    # Replaying ties today's hold-out draw and shuffling to those that wrote the file.
    assert train(run.forked(40), 220).model.parameters == approx(run.model.parameters, rel=1e-9)
    assert train(run, 100).head.cost == approx(0.4731639689087834, rel=1e-9)


def test_a_file_that_an_editor_reformatted_opens(path):
    text = json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert open_saved(path).run.step == 260


def test_a_full_disk_leaves_the_old_file_whole(path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"work\.logitlab.*No space"):
        save(Workspace(start(overlapping())), path)
    assert path.read_bytes() == VERSION_1.read_bytes()
    assert list(path.parent.iterdir()) == [path]


def test_a_kill_in_mid_save_leaves_the_old_file_whole(path):
    command = [sys.executable, "-c", PAUSE_IN_MID_SAVE, path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as child:
        said = child.stdout.readline()
        child.kill()
    assert said.strip() == b"writing"
    assert path.read_bytes() == VERSION_1.read_bytes()


def test_a_newer_file_is_refused_by_name(path):
    path.write_text('{"format": "logitlab", "version": 99, "other": []}')
    with pytest.raises(InputError, match=r"work\.logitlab.*newer"):
        open_saved(path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[: len(text) // 2],
        lambda text: "[" * 100_000,
        lambda text: "x,y\n1,0\n",
        lambda text: text.replace("AAAA", "AAAB", 1),
        lambda text: text.replace('"alpha":0.05', '"alpha":NaN'),
        lambda text: text.replace('"step":260', '"step":260000000000'),
        lambda text: text.replace('"step":260', '"step":60'),
        lambda text: text.replace('"width"', r'"\ud800"'),
    ],
)
def test_a_damaged_file_is_refused_by_name(path, damage):
    path.write_text(damage(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(InputError, match=r"work\.logitlab.*damaged"):
        open_saved(path)


def test_a_missing_file_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"Could not read.*gone\.logitlab"):
        open_saved(tmp_path / "gone.logitlab")


@pytest.mark.parametrize("name", ["canvas", "race", "table"])
def test_version_1_files_go_on_to_the_weights_that_version_1_reached(path, name):
    expected = json.loads(VERSION_1.with_name("version1-weights.json").read_bytes())[name]
    old = open_saved(VERSION_1.with_name(f"version1-{name}.logitlab"))
    for workspace in (old, reopened(old, path)):
        runs = [workspace.run, *(pin.run for pin in workspace.pins)]
        for run, weights in zip(runs, expected, strict=True):
            assert run.forked(run.step // 2).model.parameters == approx(weights["half way"], 1e-9)
            assert train(run, 25).model.parameters == approx(weights["25 steps on"], 1e-9)
        assert workspace.run.problem.dataset.names.from_table == (name == "table")
        assert workspace.view == old.view


def recorded(workspace):
    """For each run, the weights half way, at the end, and 25 steps on."""
    return [
        [
            each.model.parameters.tolist()
            for each in (run.forked(run.step // 2), run, train(run, 25))
        ]
        for run in (workspace.run, *(pin.run for pin in workspace.pins))
    ]


@pytest.mark.parametrize("name", ["wide", "grouped"])
def test_version_2_files_go_on_to_the_weights_that_version_2_reached(path, name):
    expected = json.loads(VERSION_1.with_name("version2-weights.json").read_bytes())[name]
    old = open_saved(VERSION_1.with_name(f"version2-{name}.logitlab"))
    for workspace in (old, reopened(old, path)):
        for found, wanted in zip(recorded(workspace), expected, strict=True):
            assert np.concatenate(found) == approx(np.concatenate(wanted), rel=1e-9)
        assert (workspace.view, workspace.cursor) == (old.view, old.cursor)


def test_a_wide_version_2_file_opens_whole():
    workspace = open_saved(VERSION_1.with_name("version2-wide.logitlab"))
    run, view, (pin,) = workspace.run, workspace.view, workspace.pins
    problem, names = run.problem, run.problem.dataset.names
    assert [segment.step for segment in run.segments] == [0, 30, 50]
    assert (run.step, workspace.cursor, pin.run.step, pin.racing) == (280, 45, 30, False)
    first = ["age", "sex=male", "deck=1", "deck=2", "fare"]
    assert pin.run.problem.terms.names == [*first, "age×sex=male"]
    assert problem.terms.names == [*first, "港口=南", "港口=西", "age×sex=male"]
    assert (names.label, names.classes, names.columns[5].name) == (
        "survived",
        ("no", "yes"),
        "spare",
    )
    assert (len(problem.points), problem.points.table.living, problem.points.x[0, 2]) == (
        43,
        47,
        33.5,
    )
    settings = problem.settings
    assert (settings.optimizer, settings.batch, settings.lam, settings.threshold) == (
        "adam",
        8,
        0.5,
        0.4,
    )
    assert (view.data.data_axes, view.data.curves_by, dict(view.data.values)) == (
        (0,),
        1,
        {0: 41, 2: 2, 4: 27.5},
    )
    assert view.data.probe and view.overlays.band and view.overlays.resampled
    assert (view.layout.panel, view.weights.weights_row, view.metrics.mistake_prices) == (
        "weights",
        2,
        (1, 5),
    )


def test_a_grouped_version_2_file_opens_whole():
    workspace = open_saved(VERSION_1.with_name("version2-grouped.logitlab"))
    points, (pin,) = workspace.run.problem.points, workspace.pins
    assert (len(points), points.y.sum(), workspace.view.data.by_score) == (72, 26, True)
    assert (pin.racing, pin.run.problem.settings.optimizer) == (True, "newton")


def test_an_edited_version_2_file_opens_whole(path):
    then = json.loads(VERSION_1.with_name("version2-edited.json").read_bytes())
    old = open_saved(VERSION_1.with_name("version2-edited.logitlab"))
    for workspace in (old, reopened(old, path)):
        run = workspace.run
        assert run.problem.terms.names == then["terms"]
        for step, wanted in enumerate(then["at each step"]):
            assert take_snapshot(run, step).model.parameters == approx(wanted, rel=1e-9)
        assert train(run, 10).model.parameters == approx(then["after 10 more"], rel=1e-9)
        for pin, wanted in zip(workspace.pins, then["pins"], strict=True):
            assert pin.run.model.parameters == approx(wanted, rel=1e-9)
        view = json.loads(json.dumps(workspace.view.by_key()))
        assert {key: view[key] for key in then["view"]} == then["view"]
        assert [segment.step for segment in run.segments if segment.by_hand] == [7]
        assert workspace.cursor == 11


def test_an_empty_version_1_file_opens():
    run = open_saved(VERSION_1.with_name("version1-empty.logitlab")).run
    assert (len(run.problem.points), run.problem.settings) == (0, Problem.blank().settings)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("key", ["alpha", "log_cost", "credit"])
def test_an_unknown_key_is_refused(path, version, key):
    if version == 2:
        save(open_saved(path), path)
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace(f'"{key}":', f'"dropout":1,"{key}":'), encoding="utf-8")
    with pytest.raises(InputError, match="dropout"):
        open_saved(path)


def test_steps_that_were_made_on_no_points_are_refused(path):
    run = train(start(overlapping()), 3)
    save(Workspace(train(run.edited(run.problem.changed(alpha=0.5)), 3)), path)
    file = json.loads(path.read_bytes())
    file["settings"][file["run"]["segments"][0]["settings"]]["where"] = [[0, ">", 1e9]]
    path.write_text(json.dumps(file))
    with pytest.raises(InputError, match="no points"):
        open_saved(path)


def test_a_large_table_is_written_in_pieces_and_comes_back(path):
    x, y = cloud(200_001)
    run = start(problem_of(x, y).with_removed(np.array([7])))
    assert (reopened(Workspace(run), path).run.problem.points.x == np.delete(x, 7, 1)).all()
