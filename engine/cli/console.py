"""Standard output and standard error, which may be a closed pipe or a full disk."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import perf_counter
from typing import TextIO

from engine.messages import InputError, Progress, tr

# How a pipe says that its reader has gone; Windows has its own word for it.
READER_GONE = (errno.EPIPE, errno.EINVAL)
WIPE = "\r" + " " * 50 + "\r"


def show(text: str) -> None:
    """A reader who has seen enough, as `head` does, is no failure."""
    try:
        _write(sys.stdout, f"{text}\n")
    except OSError as error:
        if error.errno not in READER_GONE:
            message = tr("Could not print the result: {reason}.")
            raise InputError(message.format(reason=error.strerror)) from error


def remark(text: str) -> None:
    _aside(f"{WIPE * sys.stderr.isatty()}logitlab: {text}\n")


@contextmanager
def progress_line(doing: str) -> Iterator[Progress]:
    """Shows on a terminal once a job has taken half a second, and is wiped after."""
    due, is_shown = perf_counter() + 0.5, False

    def report(share: float) -> None:
        nonlocal due, is_shown
        if perf_counter() > due and sys.stderr.isatty():
            due, is_shown = perf_counter() + 0.1, True
            line = tr("{doing} {share:4.0%} (Ctrl+C stops)").format(doing=doing, share=share)
            _aside(f"{line}\r")

    try:
        yield report
    finally:
        if is_shown:
            _aside(WIPE)


def _aside(text: str) -> None:
    with suppress(OSError):
        _write(sys.stderr, text)


def _write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        # Python would try the unwritten text again at exit, and complain.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        raise


def show_or_write(rows: list[list[str]], path: Path | None) -> None:
    """As CSV."""
    from engine.files.spreadsheets import delimited, write_rows

    if path:
        write_rows(path, rows)
    else:
        show("\n".join(delimited([[cell] for cell in row])[:-2] for row in rows))
