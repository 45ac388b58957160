"""`logitlab fit`, as a user runs it."""

import csv
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

import main
from engine.language import speak
from tests.paths import FIXTURES, ROOT

SAVED = FIXTURES / "saved" / "version1.logitlab"


@pytest.fixture
def fit(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("mixed.csv").write_text("hours,passed\n1,no\n2,yes\n3,no\n4,yes\n,yes\n")
    Path("apart.csv").write_text("x,y\n1,0\n2,0\n3,1\n4,1\n")
    Path("saved.logitlab").write_bytes(SAVED.read_bytes())

    def run(words):
        monkeypatch.setattr(sys, "argv", ["logitlab", "fit", *shlex.split(words)])
        return main.main(), *capsys.readouterr()

    yield run
    speak("en")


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
    assert "num_iters = 7" in Path("s.py").read_text(encoding="utf-8")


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
        ("apart.csv --predict gone.csv", "gone.csv"),
        ("mixed.csv --predict apart.csv", "hours"),
        ("apart.csv --predict mixed.csv --predictions mixed.csv", "already the input"),
        ("apart.csv --lang fr", "--lang"),
        (f"{'n' * 300}.csv", "nnn"),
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


def test_the_summary_is_of_the_optimum_however_far_the_descent_has_come(fit):
    solved, early = (
        json.loads(fit(f"mixed.csv --summary --json {s}")[1]) for s in ("", "--steps 2")
    )
    assert (solved["status"], early["status"], early["steps"]) == ("converged", "stopped", 2)
    assert solved["summary"] == early["summary"]
    assert solved["summary"]["estimate"] == [*solved["w"], solved["b"]] != [*early["w"], early["b"]]
    assert solved["summary"]["se"] == approx([1.085192, 2.934405], rel=1e-5)  # statsmodels
    rows = {
        line.split()[0]: line.split()[1:]
        for line in fit("mixed.csv --summary")[1].partition("---")[0].split("\n")
        if line
    }
    assert rows["hours"][:4] == ["0.908184", "1.08519", "0.84", "0.403"]
    assert list(rows).index("(Intercept)") < list(rows).index("hours")


def test_the_summary_tests_each_feature_and_the_fit(fit):
    Path("doses.csv").write_text("dose,yes,no\n1,10,30\n2,20,20\n3,30,10\n")
    grouped = json.loads(fit("doses.csv --y yes --failures no --summary --json")[1])["summary"]
    # Odds of 1/3, 1 and 3 lie on a line, so the model fits exactly.
    assert [grouped["pearson"], *grouped["residuals"]] == approx([0] * 4, abs=1e-6)
    assert grouped["fit_p"] == approx(1, abs=1e-5)
    assert grouped["without"]["dose"]["chi2"] == approx(20.929926)  # 4 (10 ln ½ + 30 ln 1½)
    _, out, notes = fit("mixed.csv --summary --json")
    assert json.loads(out)["summary"]["hosmer_lemeshow"]["df"] == 2
    assert "Too few to trust p" in notes
    assert "The model fits" in fit("doses.csv --y yes --failures no --summary")[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("apart.csv", "finite weight for x"),
        ("mixed.csv --lambda 1", "λ"),
        ("mixed.csv --loss squared", "squared"),
    ],
)
def test_a_summary_that_would_mislead_is_null_with_a_reason(fit, words, cause):
    status, out, err = fit(f"{words} --summary --json")
    assert (status, json.loads(out)["summary"]) == (0, None) and cause in err
    assert cause in fit(f"{words} --summary")[1]


def test_predictions_keep_the_rows_and_their_columns(fit):
    Path("new.csv").write_text("name,HOURS,z\n=cmd,2.5,-1e-3\n007,,a\nfar,40,b\n")
    _, out, err = fit("mixed.csv --predict new.csv --predictions p.csv --json")
    assert json.loads(out)["predicted"] == [approx(0.5, abs=1e-5), None, approx(1)]
    assert "unusable value: 1." in err and "guess: 1." in err
    first, gap, far = csv.DictReader(Path("p.csv").read_text("utf-8-sig").splitlines())
    assert (first["name"], first["z"], gap["name"], gap["P(y=1)"]) == ("'=cmd", "-1e-3", "007", "")
    assert float(first["P_low"]) < 0.5 < float(first["P_high"])
    assert (first["outside_data"], far["outside_data"], far["predicted"]) == ("no", "yes", "yes")
    assert "outside the data" in fit("mixed.csv --predict new.csv")[1]
    fit("mixed.csv --predict new.csv --predictions p.csv --steps 1")
    assert "P_low" not in Path("p.csv").read_text("utf-8")


def test_tables_without_names_match_by_position(fit):
    Path("bare.csv").write_text("0,1.5\n1,2.5\n0,3.5\n1,4.5\n")
    Path("new.csv").write_text("1,3\n0,3\n")
    assert json.loads(fit("bare.csv --predict new.csv --json")[1])["predicted"] == approx(
        [0.5] * 2, abs=1e-5
    )
    result = json.loads(fit("--example overlap --steps 9 --predict new.csv --json")[1])
    assert result["predicted"][1] == approx(
        1 / (1 + 2.718281828 ** -(3 * result["w"][1] + result["b"]))
    )


def test_chinese_changes_the_messages_and_nothing_in_json(fit, monkeypatch):
    Path("kinds.csv").write_text("a,,kind\n1,2,p\n2,1,q\n3,5,r\n4,3,p\n2,7,q\n3,3,p\n,1,p\n")
    words = "kinds.csv --positive p --against-rest --x a --x 2 --summary --json"
    english, chinese = fit(words), fit(f"{words} --lang zh")
    assert english[:2] == chinese[:2] and english[2] != chinese[2]
    monkeypatch.setenv("LANGUAGE", "zh_CN:en")
    assert "标准误" in fit("mixed.csv --summary")[1] and "不存在" in fit("gone.csv")[2]
    assert "无法识别" in fit("mixed.csv --bad")[2]
    assert "Converged" in fit("mixed.csv --lang en")[1]


def test_advice_reaches_standard_error_once_and_before_a_crawl_ends(fit, monkeypatch):
    assert "Try --alpha" in fit("mixed.csv --alpha 50 --steps 200 --json")[2]
    monkeypatch.setattr("engine.cli.fit.MOST_STEPS", 20_000)
    rows = (f"{row % 100},{int(row == 98)}" for row in range(10_000))
    Path("rare.csv").write_text("\n".join(["x,y", *rows]))
    _, out, err = fit("rare.csv")
    assert err.count("--optimizer newton") == 1 and "newton" not in out


def test_an_export_that_fails_does_not_cost_the_others(fit):
    status, out, err = fit(f"apart.csv --history {'h' * 300}.csv --script s.py")
    assert (status, len(err.splitlines())) == (2, 1) and "Could not write" in err
    assert "Separable" in out and Path("s.py").exists()


def test_exports_are_written_though_nobody_reads_the_output(fit):
    command = [sys.executable, ROOT / "main.py", "fit", "mixed.csv", "--history", "h.csv"]
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        done = subprocess.run(command, stdout=closed, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr, Path("h.csv").exists()) == (0, b"", True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_message(fit):
    command = [sys.executable, ROOT / "main.py", "fit", "mixed.csv", "--history", "h.csv"]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, len(done.stderr.splitlines()), Path("h.csv").exists()) == (2, 1, True)
