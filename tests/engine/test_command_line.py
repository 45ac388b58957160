"""`logitlab fit`, as a user runs it."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

import main

ROOT = Path(__file__).parents[2]
SAVED = Path(__file__).parent / "fixtures" / "version1.logitlab"


@pytest.fixture
def fit(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("mixed.csv").write_text("hours,passed\n1,no\n2,yes\n3,no\n4,yes\n,yes\n")
    Path("apart.csv").write_text("x,y\n1,0\n2,0\n3,1\n4,1\n")
    Path("saved.logitlab").write_bytes(SAVED.read_bytes())

    def run(words):
        monkeypatch.setattr(sys, "argv", ["logitlab", "fit", *shlex.split(words)])
        return main.main(), *capsys.readouterr()

    return run


def test_json_holds_the_fit_in_data_units(fit):
    status, out, _ = fit("mixed.csv --json")
    result = json.loads(out)
    assert (status, result["status"], result["classes"]) == (0, "converged", ["no", "yes"])
    assert (result["rows_used"], result["rows_dropped"], result["accuracy"]) == (4, 1, 0.5)
    assert [*result["w"], result["b"]] == approx([0.9081843, -2.2704607], rel=1e-5)
    assert [*result["dj_dw"], result["dj_db"]] == approx([0, 0], abs=1e-5)


@pytest.mark.parametrize(
    ("words", "status", "ending", "steps"),
    [
        ("mixed.csv --steps 0", 0, "stopped", 0),
        ("mixed.csv --steps 5000", 0, "converged", 5_000),
        ("apart.csv --steps 500", 0, "separable", 500),
        ("saved.logitlab --steps 10", 0, "stopped", 270),
        ("--example xor --steps 3 --batch 4 --holdout 0.2", 0, "stopped", 3),
        ("mixed.csv --no-standardize --alpha 1 --lambda 20 --steps 2000", 1, "diverged", None),
    ],
)
def test_endings_and_exit_statuses(fit, words, status, ending, steps):
    exit_status, out, _ = fit(f"{words} --json")
    result = json.loads(out)
    assert (exit_status, result["status"]) == (status, ending)
    assert steps in (None, result["steps"])
    assert None not in [result["cost"], result["b"], *result["w"], *result["dj_dw"]]
    assert fit(words)[0] == status


def test_ten_progress_lines_and_a_summary(fit):
    _, out, err = fit("apart.csv --steps 1000")
    steps = [line.split()[1] for line in out.splitlines() if line.startswith("step ")]
    assert steps == [f"{step:,}" for step in range(100, 1_001, 100)]
    assert "Separable" in out and "accuracy 100%" in out and not err
    assert fit("apart.csv")[1].count("\nstep ") == 10


def test_exports_are_written(fit):
    assert fit("apart.csv --steps 7 --history h.csv --predictions p.csv --script s.py")[0] == 0
    lines = [len(Path(name).read_bytes().splitlines()) for name in ("h.csv", "p.csv")]
    assert lines == [9, 5]
    assert "range(0, 7)" in Path("s.py").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "FILE"),
        ("gone.csv", "gone.csv"),
        ("gone.logitlab", "gone.logitlab"),
        ("--example nothing", "blobs"),
        ("apart.csv --example xor", "not both"),
        ("apart.csv --alpha=-1", "alpha"),
        ("apart.csv --alpha nan", "alpha"),
        ("apart.csv --lambda inf", "lambda"),
        ("apart.csv --steps 1.5", "whole number"),
        ("apart.csv --degree 7", "degree"),
        ("apart.csv --holdout 1", "holdout"),
        ("apart.csv --seed=-1", "seed"),
        ("apart.csv --init=1", "2 numbers"),
        ("apart.csv --init=1,nan", "Weights"),
        ("apart.csv --init=1,a", "--init"),
        ("apart.csv --optimizer newton --batch 2", "--batch"),
        ("apart.csv --history apart.csv", "already the input"),
        ("apart.csv --history none/h.csv", "no folder"),
        ("apart.csv --history .", "Could not write"),
        ("apart.csv --plot p.bmp", ".png"),
        ("saved.logitlab --x 1", "only to a table"),
        ("saved.logitlab --sheet 1", "only to a table"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(fit, words, cause):
    status, out, err = fit(words)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_fit_never_imports_qt(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1,0\n2,1\n3,0\n4,1\n")
    words = ["fit", "t.csv", "--history", "h.csv", "--script", "s.py", "--steps", "3"]
    command = [sys.executable, "-X", "importtime", ROOT / "main.py", *words]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stderr
    assert b"engine.files.spreadsheets" in imports
    assert b"PySide6" not in imports
