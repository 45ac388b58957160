"""`fit --multiclass`, as a user runs it."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from engine.files.coefficients import write_coefficients
from engine.problem.examples import load_example
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from tests.engine.cli.test_fit import fit  # noqa: F401

# Each town's shares of bus, car and foot are the optimum's probabilities.
COUNTS = {"A": (4, 8, 4), "B": (3, 3, 6)}
MODES = ("bus", "car", "foot")


@pytest.fixture
def trips(fit):  # noqa: F811
    rows = [
        f"{town},{mode}\n" * count
        for town, counts in COUNTS.items()
        for mode, count in zip(MODES, counts, strict=True)
    ]
    Path("trips.csv").write_text("town,mode\n" + "".join(reversed(rows)))
    Path("new.csv").write_text("town,id\nB,1\nC,2\n")
    return fit


def read(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def test_json_holds_a_list_for_each_class(trips):
    _, out, _ = trips("trips.csv --multiclass softmax --summary --predict new.csv --json")
    result = json.loads(out)
    assert (result["classes"], result["status"]) == (list(MODES), "converged")
    assert result["b"] == approx(np.log([4, 8, 4]) - np.log([4, 8, 4]).mean())
    assert result["predicted"] == [approx([0.25, 0.25, 0.5]), [None] * 3]
    assert np.array(result["summary"]["odds_ratio"]) == approx(np.array([[0.5, 2], [2, 1]]))
    assert result["summary"]["se"][0][1] == approx((1 / 4 + 1 / 8) ** 0.5)


@pytest.mark.parametrize("label", ["", "--y mode"])
def test_the_label_takes_a_reference(trips, label):
    _, out, _ = trips(f"trips.csv {label} --multiclass softmax --summary --reference mode=CAR")
    assert "bus against car" in out and "foot against car" in out and "z[foot] = " in out


def test_counted_rows_give_the_same_fit(trips):
    rows = [
        f"{town},{mode},{count}\n"
        for town, counts in COUNTS.items()
        for mode, count in zip(MODES, counts, strict=True)
    ]
    Path("counted.csv").write_text("town,mode,n\n" + "".join(rows))
    _, out, _ = trips("counted.csv --count n --multiclass one-vs-rest --summary --json")
    assert json.loads(out)["b"] == approx(np.log([1 / 3, 1, 1 / 3]))


def test_the_csv_files_have_each_classs_probability(trips):
    trips("trips.csv --multiclass softmax --predictions points.csv")
    trips("trips.csv --multiclass softmax --predict new.csv --predictions scored.csv")
    (known, unknown), point = read("scored.csv"), read("points.csv")[0]
    for row in (known, point):
        assert [float(row[f"P(y={mode})"]) for mode in MODES] == approx([0.25, 0.25, 0.5], abs=1e-5)
        assert row["predicted"] == "foot"
    assert (unknown["P(y=bus)"], unknown["predicted"]) == ("", "")
    assert float(point["loss"]) == approx(np.log(2), abs=1e-5)


def test_the_coefficient_export_names_each_comparison(tmp_path):
    problem = load_example("three-irises")[0].changed(reference_class=1)
    write_coefficients(take_snapshot(Run.start(problem)), tmp_path / "table.csv")
    rows = read(tmp_path / "table.csv")
    assert [row["comparison"].split()[0] for row in rows[:6]] == ["setosa"] * 3 + ["virginica"] * 3
    assert (rows[0]["estimate"], float(rows[5]["estimate"])) == ("", approx(-45.272, abs=1e-3))


def test_a_class_of_one_row_is_pointed_out(trips):
    Path("trips.csv").write_text(Path("trips.csv").read_text() + "A,cra\n")
    status, _, err = trips("trips.csv --multiclass softmax --lambda 1 --json")
    assert status == 0 and "“cra” (lines: 30). Is it a typing slip?" in err


def test_two_classes_are_fitted_as_without_the_option(trips):
    assert trips("mixed.csv --json --multiclass one-vs-rest") == trips("mixed.csv --json")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("trips.csv --y mode", "--multiclass softmax"),
        ("trips.csv --multiclass softmax --threshold 0.3", "--threshold does not apply"),
        ("trips.csv --multiclass softmax --reference mode=tram", "not one of: bus, car, foot"),
        ("trips.csv --multiclass softmax --init=1,2", "need 6 numbers"),
        ("13.csv --multiclass softmax", "more than 12 classes"),
        ("400.csv --multiclass softmax --y y", "more than 12 classes"),
    ],
)
def test_refusals_name_the_cause(trips, words, said):
    for count in (13, 400):
        rows = (f"{n % 7},c{n % count}\n" for n in range(800))
        Path(f"{count}.csv").write_text("x,y\n" + "".join(rows))
    status, _, err = trips(words)
    assert status == 2 and said in err


def test_a_class_apart_is_fitted_by_newton_unless_descent_is_asked_for(trips):
    Path("apart.csv").write_text(Path("trips.csv").read_text() + "C,foot\n" * 2)
    result = json.loads(trips("apart.csv --x town --multiclass softmax --json")[1])
    entropy = -sum(n * np.log(n / sum(counts)) for counts in COUNTS.values() for n in counts)
    assert (result["status"], result["cost"]) == ("separable", approx(entropy / 30))
    assert result["steps"] < 30
    assert "Newton" not in trips("apart.csv --x town --multiclass softmax --steps 3")[1]
