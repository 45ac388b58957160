"""Scripts and notebooks, as students leave them."""

import json
import random

import pytest

from engine.code import source
from engine.code.source import Source, notebook_cells, read_source
from engine.messages import InputError
from tests.engine.code.solutions import LOOPS, edited, faults_in, report_on


def notebook(*cells):
    listed = [{"cell_type": "markdown", "source": "def sigmoid"}]
    listed += [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": listed, "nbformat": 4}).encode()


def opened(folder, name, content):
    (folder / name).write_bytes(content)
    return read_source(folder / name)


def test_a_notebook_is_read_past_its_magics_stubs_and_broken_cells(tmp_path):
    cells = "%matplotlib inline\nimport numpy as np", "def sigmoid(z): pass", "to do", "!ls"
    code = edited(LOOPS, "import numpy as np", "") + "compute_cost = 0\nwhile True: pass"
    assert faults_in(opened(tmp_path, "a.ipynb", notebook(*cells, code))) == {}


def test_a_function_in_a_broken_cell_gets_its_cell_and_line(tmp_path):
    content = notebook("x = 1", "def sigmoid(z):\n    return (1")
    (finding,) = report_on(opened(tmp_path, "a.ipynb", content)).findings
    assert (finding.verdict, finding.fault.place.cell, finding.fault.place.line) == ("error", 3, 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_comments_may_be_in_any_usual_encoding(tmp_path, encoding):
    content = f"# 计算代价函数和梯度\n{LOOPS}".replace("\n", "\r\n").encode(encoding)
    assert faults_in(opened(tmp_path, "a.py", content)) == {}


@pytest.mark.parametrize(("sign", "faults"), [("-", {}), ("", {"sigmoid": "sign"})])
def test_the_sigmoid_may_be_in_the_file_beside(tmp_path, sign, faults):
    imports, own, *rest = LOOPS.split("\n\n")
    beside = f"{imports}\n{own.replace('-z', sign + 'z')}\nraise SystemExit"
    (tmp_path / "helper.py").write_text(beside)
    code = "\n".join([imports, "from helper import sigmoid", *rest])
    assert faults_in(opened(tmp_path, "a.py", code.encode())) == faults
    assert {path.name for path in tmp_path.iterdir()} == {"a.py", "helper.py"}


def test_a_huge_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_CODE_FILE_BYTES", 100)
    with pytest.raises(InputError, match="clear its outputs"):
        opened(tmp_path, "a.ipynb", notebook(LOOPS))


def test_a_damaged_notebook_is_read_or_refused():
    whole, outcomes = notebook("%time x = 1", *LOOPS.split("\n\n")[:2]), set()
    bits = [b"", b"null", b"[", b"]]", b"{}", b"7", b'"', b"\\u0000", b"\\ud800", b"\xff", b"\\n"]
    for seed in range(400):
        chance = random.Random(seed)
        at = chance.randrange(len(whole))
        content = whole[:at] + chance.choice(bits) + whole[at + chance.choice([0, 1, 6, 40]) :]
        try:
            report = report_on(Source(notebook_cells(content, "a.ipynb"), is_notebook=True))
            outcomes |= {each.verdict for each in report.findings}
        except InputError:
            outcomes.add("refused")
    assert outcomes >= {"right", "error", "refused"}


@pytest.mark.parametrize("piece", ["1+", "-"])
def test_a_cell_that_is_too_deep_to_parse_is_passed_over(tmp_path, piece):
    content = notebook(f"x = {piece * 50_000}1", LOOPS)
    assert faults_in(opened(tmp_path, "a.ipynb", content)) == {}
