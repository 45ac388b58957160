"""`logitlab mark`, as a teacher runs it."""

import csv
import io
import shlex
import sys
from pathlib import Path

import pytest

import main
from engine.language import speak
from engine.lessons.format.reader import parse_lesson
from engine.lessons.homework import marking
from engine.messages import Cancelled
from tests.engine.lessons.classroom import ASSIGNMENT, assignment, homework

OTHER = parse_lesson(ASSIGNMENT.read_bytes().replace(b"work 1", b"work 2").replace(b"?", b"!"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hw.toml").write_bytes(ASSIGNMENT.read_bytes())
    Path("class").mkdir()
    return Path("class")


@pytest.fixture
def mark(folder, monkeypatch, capsys):
    def run(words="hw.toml class"):
        monkeypatch.setattr(sys, "argv", ["logitlab", "mark", *shlex.split(words)])
        return main.main(), *capsys.readouterr()

    yield run
    speak("en")


def rows_of(text):
    return {row["file"]: row for row in csv.DictReader(io.StringIO(text))}


def test_each_student_gets_a_row(folder, mark):
    (folder / "a.handin").write_bytes(homework("Student 1"))
    (folder / "late").mkdir()
    (folder / "late" / "b.handin").write_bytes(homework("学生甲", ["1", "x", "50%"], [0], 0.01))
    (folder / "c.handin").write_bytes(homework("Student 3", [], [2], None))
    status, out, err = mark()
    assert status == 0 and "marked: 3." in err
    header, *rows = csv.reader(io.StringIO(out))
    assert header[:9] == [
        *("name", "file", "solved", "out of", "at first try", "note"),
        *("1: The untrained model", "1: tries", "1: answer"),
    ]
    assert [",".join(row[:14]) for row in rows] == [
        "Student 1,a.handin,3,3,3,,1,1,0.5,1,1,It bounces,1,1",
        "Student 3,c.handin,0,3,0,,0,0,,0,1,'=Nothing,0,0",
        "学生甲,late/b.handin,1,3,0,,1,2,0.5,0,1,'1/2,0,1",
    ]
    assert rows[2][14].endswith("; step 20") and rows[2][15] == "A high one"


def test_a_file_that_cannot_be_marked_is_reported_and_stops_nothing(folder, mark):
    good = homework("Student 1")
    files = {
        "cut.handin": (good[:900], "damaged"),
        "empty.handin": (b"", "damaged"),
        "deep.handin": (b'{"format":"logitlab-handin","x":' + b"[" * 100_000, "damaged"),
        "other.handin": (homework("Student 2", lesson=OTHER), "another"),
        "scene.logitlab": (b"{}", "a saved scene"),
        "packed.zip": (b"PK", "Unpack"),
        "z.handin": (good, "same name"),
        "z.handin.txt": (good, "same name"),
    }
    for name, (content, _) in files.items():
        (folder / name).write_bytes(content)
    (folder / "._z.handin").write_bytes(b"what a Mac adds")
    status, out, err = mark()
    rows = rows_of(out)
    assert status == 0 and "marked: 2. Files that could not be marked: 6." in err
    assert rows.keys() == files.keys() and rows["other.handin"]["name"] == "Student 2"
    for name, (_, note) in files.items():
        assert note in rows[name]["note"]
        assert rows[name]["solved"] == ("3" if name.startswith("z") else "")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "@A1", "+1", "-A1", "007", "1e5", "3-4", "TRUE")),
        ("\t=1+1", "'=1+1"),
        ('Student "1", B', 'Student "1", B'),
        ("Student\r\n\x1b1", "Student 1"),
        ("2027 学生甲", "2027 学生甲"),
    ],
)
def test_names_stay_text(folder, mark, name, cell):
    (folder / "=a.handin").write_bytes(homework(name))
    assert mark("hw.toml class -o marks.csv")[:2] == (0, "")
    content = Path("marks.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    assert rows_of(content.decode("utf-8-sig"))["'=a.handin"]["name"] == cell


def test_a_corrected_answer_counts_from_the_try_that_gave_it(folder, mark):
    mistaken = assignment("value = 0.5", "value = 0.4")
    (folder / "a.handin").write_bytes(homework("Student 1", ["0.5", "1", "0.4"], lesson=mistaken))
    row = rows_of(mark()[1])["a.handin"]
    assert (row["1: tries"], row["1: answer"], row["at first try"]) == ("1", "0.5", "3")
    assert row["note"] == "Done on another copy of the lesson."


def test_the_marks_in_chinese(folder, mark):
    (folder / "a.handin").write_bytes(b"?")
    _, out, _ = mark("hw.toml class --lang zh")
    assert out.startswith("姓名,文件,") and "文件已损坏" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("hw.toml class", "holds no .handin files"),
        ("hw.toml hw.toml", "is not a folder"),
        ("gone.toml class", "Could not open the lesson"),
        ("lecture.toml class", "no questions or tasks"),
        ("hw.toml class -o hw.toml", "must end in .csv"),
    ],
)
def test_refusals_name_their_cause(mark, words, cause):
    Path("lecture.toml").write_text('title = "A"\nstep = [{title = "B", text = ""}]')
    status, out, err = mark(words)
    assert (status, out) == (2, "") and cause in err


def test_marking_reports_its_progress_and_can_be_stopped(folder):
    content, shares = homework("Student 1"), []
    for number in range(10):
        (folder / f"{number}.handin").write_bytes(content)

    def progress(share):
        shares.append(share)
        if share >= 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        marking.mark_folder(assignment(), folder, progress=progress)
    assert shares == sorted(shares) and shares[-1] == 0.5
