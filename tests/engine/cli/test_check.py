"""`logitlab check`."""

import csv
import json

import pytest

from engine.cli.arguments import parse
from engine.cli.check import run_check
from engine.language import speak
from engine.messages import InputError
from tests.engine.code.solutions import LOOPS, edited

SUMMED = edited(LOOPS, "J / count", "J")


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    def run(words, **files):
        for name, code in files.items():
            (tmp_path / f"{name}.py").write_text(code, encoding="utf-8")
        status = run_check(parse(["check", "--lang", "en", *words.split()]))
        return status, capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    yield run
    speak("en")


def test_json_has_each_function_by_its_own_name(check):
    status, out = check("a.py --json", a=SUMMED)
    cost = json.loads(out)["functions"]["compute_cost"]
    assert (status, cost["verdict"], cost["slip"], cost["line"]) == (1, "wrong", "not-averaged", 6)


def test_it_speaks_chinese(check):
    assert "要除以 m" in check("a.py --lang zh", a=SUMMED)[1]


def test_a_folder_gives_a_row_for_each_file(check, tmp_path):
    assert check(". -o all.csv", **{"a": LOOPS, "=b": SUMMED, "c": "x = 1"})[0] == 1
    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["file"], row["all_right"], row["cost"]) for row in csv.DictReader(file)]
    assert rows == [
        ("'=b.py", "0", "wrong: not-averaged"),
        ("a.py", "1", "right"),
        ("c.py", "0", ""),
    ]


@pytest.mark.parametrize(
    ("words", "said"),
    [("none.py", "Could not read"), ("a.txt", "not a .py"), (".", "has no"), ("a -o b", ".csv")],
)
def test_bad_input_is_named(check, words, said):
    with pytest.raises(InputError, match=said):
        check(words)
