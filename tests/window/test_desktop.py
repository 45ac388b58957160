"""What Windows and macOS ask of a program, as far as it can be tried on any system."""

import sys

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel

from engine.files.atomic import replacing
from engine.messages import InputError


def test_qts_own_file_dialog_is_all_chinese(new_user):
    dialog = QFileDialog(new_user("zh").window, options=QFileDialog.DontUseNativeDialog)
    texts = [label.text() for label in dialog.findChildren(QLabel)]
    assert texts and not [text for text in texts if text.isascii()]


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be replaced")
def test_a_file_that_is_open_elsewhere_is_named_as_such_and_kept(tmp_path):
    (path := tmp_path / "marks.csv").write_bytes(b"old")
    refusal = pytest.raises(InputError, match="open in another program")
    with path.open("rb"), refusal, replacing(path) as file:
        file.write(b"new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.glob("*.tmp")) == []
