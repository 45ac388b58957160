"""The generated script and the CSV files."""

import ast
import csv
import runpy

import numpy as np
import pytest
from pytest import approx

from engine.code.process import check
from engine.code.source import read_source
from engine.column import Column
from engine.files.script.writing import write_script
from engine.files.spreadsheets import write_history, write_points
from engine.messages import Cancelled
from engine.problem.dataset import Names
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from tests.engine.support import METHODS, cloud, overlapping, problem_of, start

AWKWARD = ["=1+1", "<b>x</b>", '"; import os', "'''\"\"\"\nraise SystemExit\\", "密度", "@{0}"]


@pytest.fixture
def check_script(tmp_path, capsys):
    def check(snapshot):
        write_script(snapshot, tmp_path / "run.py")
        names = runpy.run_path(str(tmp_path / "run.py"))
        lines = capsys.readouterr().out.splitlines()[-3:]
        w, b, cost = (ast.literal_eval(line.split(" = ")[1]) for line in lines)
        assert [*w, b] == approx(snapshot.model.parameters, rel=1e-7, abs=1e-11)
        assert cost == approx(snapshot.evaluation.cost, rel=1e-9)
        return names

    return check


def rows_of(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(("optimizer", "batch"), METHODS)
@pytest.mark.parametrize(
    "settings",
    [{}, {"degree": 3, "standardize": True, "lam": 0.5, "holdout": 0.2}, {"loss": "squared"}],
    ids=["plain", "curved", "squared"],
)
def test_the_script_repeats_the_run(check_script, optimizer, batch, settings):
    run = train(start(overlapping(optimizer=optimizer, batch=batch, **settings)), 40)
    check_script(take_snapshot(run))
    edited = train(run.edited(run.problem.changed(alpha=0.02, lam=2.0)), 30)
    check_script(take_snapshot(edited))
    check_script(take_snapshot(edited, 3))


@pytest.mark.parametrize("lam", [0, 0.5])
def test_plain_descent_is_exported_as_the_lecture_writes_it(tmp_path, capsys, lam):
    run = train(start(overlapping(lam=lam)), 37)
    write_script(take_snapshot(run), tmp_path / "run.py")
    names = runpy.run_path(str(tmp_path / "run.py"))
    assert capsys.readouterr().out.count("Step ") == 10
    assert names["J_history"] == approx(run.trace.costs[1:])
    assert "memory" not in names and ("lambda_" in names) == bool(lam)
    findings = check(read_source(tmp_path / "run.py")).findings
    assert [(each.verdict, each.remarks) for each in findings] == [("right", ())] * 4


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("second", ["constant", "zero", "identical"])
def test_the_script_repeats_newton_on_useless_columns(check_script, standardize, second):
    x, y = cloud()
    x[1] = {"constant": 0.1, "zero": 0, "identical": x[0]}[second]
    problem = problem_of(x, y, optimizer="newton", standardize=standardize)
    check_script(take_snapshot(train(start(problem, 5, 5, 5), 15)))


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text(check_script, tmp_path, name):
    x, y = cloud()
    problem = problem_of(x[0], y, Names((Column(name),), name, (name, "-1")))
    snapshot = take_snapshot(train(start(problem), 5))
    assert check_script(snapshot)["columns"] == [name, name]
    write_points(snapshot, tmp_path / "points.csv")
    header, *rows = rows_of(tmp_path / "points.csv")
    shown = "'" + name if name[0] in "=@" else name
    assert header[:2] == [shown, shown]
    assert {row[1] for row in rows} == {shown, "-1"}


@pytest.mark.parametrize("standardize", [False, True])
def test_the_script_puts_a_point_on_the_boundary_in_class_1(check_script, standardize):
    tenths = np.array([(a, b) for a in range(1, 30) for b in range(1, 30)]).T
    problem = problem_of(tenths / 10, tenths[0] > 9).changed(standardize=standardize)
    script = check_script(take_snapshot(start(problem, 0.7, 0.3, -1.4)))
    is_one = script["predict"](tenths.T / 10) == "1"
    assert (is_one == (7 * tenths[0] + 3 * tenths[1] >= 140)).all()


def test_points_come_with_their_predictions(tmp_path):
    x, y = cloud()
    problem = overlapping(holdout=0.25, threshold=0.7)
    write_points(take_snapshot(start(problem, 1, -2, 0.5)), tmp_path / "points.csv")
    header, *rows = rows_of(tmp_path / "points.csv")
    assert header[:-2] == ["x1", "x2", "y", "z", "P(y=1)", "loss", "predicted", "set"]
    assert (header[-2:], rows[0][-2:]) == (["class 1", "threshold"], ["1", "0.7"])
    z = x[0] - 2 * x[1] + 0.5
    f = 1 / (1 + np.exp(-z))
    table = np.array([row[:-3] for row in rows], dtype=float).T
    assert (table[:2] == x).all()
    assert table[2:] == approx(np.array([y, z, f, -np.log(np.where(y, f, 1 - f)), f >= 0.7]))
    assert [row[-3] == "hold-out" for row in rows] == problem.split.held_out.tolist()


def test_history_has_every_step_across_edits(tmp_path):
    run = train(start(overlapping(optimizer="adam", batch=7)), 20)
    run = train(run.edited(run.problem.changed(features=(0,), degree=2, holdout=0.2)), 4_200)
    write_history(run, tmp_path / "history.csv")
    header, *rows = rows_of(tmp_path / "history.csv")
    assert header == ["step", "cost", "holdout_cost", "w1 (x₁)", "w2 (x₂)", "w3 (x²)", "b"]
    assert [int(row[0]) for row in rows] == list(range(4_221))
    for step in (0, 19, 20, 21, 4_220):
        snapshot = take_snapshot(run, step)
        assert float(rows[step][1]) == snapshot.evaluation.cost
        assert (float(rows[step][2]) if rows[step][2] else None) == approx(
            snapshot.evaluation.holdout_cost
        )
        every = snapshot.model.with_terms(overlapping(degree=2).terms).parameters
        assert list(map(float, rows[step][3:])) == approx(every[[0, 1, 2, -1]])


def test_a_cancelled_export_leaves_no_file(tmp_path):
    def cancel(_share):
        raise Cancelled

    with pytest.raises(Cancelled):
        write_history(train(start(overlapping()), 5), tmp_path / "history.csv", cancel)
    assert not list(tmp_path.iterdir())
