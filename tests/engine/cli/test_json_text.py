"""`fit --json` through a pipe."""

import json
import subprocess
import sys

from tests.paths import ROOT


def test_any_name_is_printed_as_ascii(tmp_path):
    (path := tmp_path / "table.csv").write_text("时长₁🙂,y\n1,0\n2,1\n3,0\n4,1\n", "utf-8")
    command = [sys.executable, "main.py", "fit", path, "--json"]
    printed = subprocess.check_output(command, cwd=ROOT).decode("ascii")
    assert json.loads(printed)["terms"] == ["时长₁🙂"]
