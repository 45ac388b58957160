"""Saving where the system is in the way."""

import shutil
from pathlib import Path

import pytest

from engine.files import atomic
from engine.messages import InputError


@pytest.fixture
def path(tmp_path):
    (tmp_path / "work").write_bytes(b"old")
    yield tmp_path / "work"
    assert [each.name for each in tmp_path.iterdir()] == ["work"]


def save(path):
    with atomic.replacing(path) as file:
        file.write(b"new")


def hold(monkeypatch, code, times):
    """As Windows refuses while another program has the file."""
    error, replace = PermissionError(13, "Access is denied"), Path.replace
    error.winerror, refusals = code, iter(range(times))

    def refusing(draft, target):
        if next(refusals, None) is not None:
            raise error
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(atomic.time, "sleep", lambda _: None)


def test_a_share_that_refuses_chmod_takes_a_second_save(path, monkeypatch):
    def refuse(*_):
        raise OSError(95, "Operation not supported")

    monkeypatch.setattr(shutil, "copymode", refuse)
    save(path)
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize("code", [5, 32])
def test_a_file_that_is_held_for_a_moment_is_saved(path, monkeypatch, code):
    hold(monkeypatch, code, times=3)
    save(path)
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize(("code", "times", "why"), [(32, 99, "another program"), (19, 1, "denied")])
def test_any_other_refusal_is_named_and_keeps_the_old_file(path, monkeypatch, code, times, why):
    hold(monkeypatch, code, times)
    with pytest.raises(InputError, match=why):
        save(path)
    assert path.read_bytes() == b"old"
