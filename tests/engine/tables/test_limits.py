"""Files that are no table, the limits, progress and cancelling."""

import random
import subprocess
import sys
import zipfile

import pytest

from engine.limits import MAX_FILE_BYTES
from engine.messages import Cancelled, InputError
from engine.tables import Layout, parse_text, read_table, select
from engine.tables.reading import assembly
from tests.paths import ROOT

LONG = "a,y\n" + "1.5,0\n2.5,1\n" * 50_000
NO_TABLES = {
    "nothing": (b"", "empty"),
    "blank lines": (b"\n \r\n", "empty"),
    "only a header": (b"a,b,y\n", "no data rows"),
    "one column": (b"a\n1\n2\n", "two columns"),
    "prose": (b"Dear class,\nroom 12 is closed.\nWe meet outside today.\nBring a coat.\n", "No t"),
    "noise": (random.Random(0).randbytes(5000), "No table"),
    "zeros": (bytes(5000), "No table"),
    "one endless line": (b"1," * 400_000, "No table"),
    "too many columns": (b"1," * 3000 + b"1\n", "too large"),
}


@pytest.mark.parametrize(("data", "message"), NO_TABLES.values(), ids=NO_TABLES)
def test_what_is_no_table(tmp_path, data, message):
    path = tmp_path / "file.csv"
    path.write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_table(path)


def test_what_is_no_file_or_no_workbook(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="is a folder"):
        read_table(tmp_path)
    with zipfile.ZipFile(tmp_path / "archive.zip", "w") as archive:
        archive.writestr("table.csv", LONG[:100])
    with pytest.raises(InputError, match="neither text nor a workbook"):
        read_table(tmp_path / "archive.zip")


@pytest.mark.parametrize("layout", [Layout(separator="ab"), Layout(decimal="x")])
def test_a_layout_that_makes_no_sense(layout):
    with pytest.raises(InputError, match="must be"):
        parse_text(LONG[:100], layout)


def test_too_many_bytes(tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="too large"):
        read_table(path)
    path.unlink()


def test_the_row_limit_is_exact(monkeypatch):
    monkeypatch.setattr(assembly, "MAX_ROWS", 100_000)
    assert parse_text(LONG).row_count == 100_000
    with pytest.raises(InputError, match="too large"):
        parse_text(LONG + "1,0\n")


def test_progress_rises_to_one():
    reading, selecting = [], []
    select(parse_text(LONG, progress=reading.append), progress=selecting.append)
    for shares in reading, selecting:
        assert len(shares) > 3
        assert shares == sorted(shares)
        assert shares[-1] == 1


def test_cancelling():
    def cancel(done):
        if done > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        parse_text(LONG, progress=cancel)
    table = parse_text(LONG)
    with pytest.raises(Cancelled):
        select(table, progress=cancel)


def test_importing_the_reader_loads_no_file_libraries():
    code = "import sys, engine.tables; print(*sys.modules)"
    root = ROOT
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert not {"charset_normalizer", "python_calamine", "PySide6"} & set(loaded)


@pytest.mark.parametrize(
    ("name", "start", "format"),
    [
        ("a.sav", b"$FL2@(#) IBM SPSS", "SPSS"),
        ("a.dta", b"<stata_dta><header>", "Stata"),
        ("old.dta", bytes([114, 2, 1, 0]), "Stata"),
        ("renamed.csv", b"MATLAB 5.0 MAT-file", "MATLAB"),
        ("version4.mat", bytes(4), "MATLAB"),
        ("a.npy", b"\x93NUMPY", "NumPy"),
    ],
)
def test_other_formats_are_named(tmp_path, name, start, format):
    (tmp_path / name).write_bytes(start + bytes(100))
    with pytest.raises(InputError, match=f"{format}.*as CSV"):
        read_table(tmp_path / name)
