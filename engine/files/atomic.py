"""Writing a file so that a failure leaves the old one whole."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from engine.messages import InputError, tr

HELD_BY_ANOTHER = (5, 32)  # Windows' "access denied" and "sharing violation"
WAITS = (0, 0.02, 0.05, 0.1, 0.3, 0.5)  # seconds before each try


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on the disk."""
    target = path.resolve()
    draft = target.parent / f".logitlab-{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(0, tr("it is read-only, or not an ordinary file"))
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # There may be no old file, and a network share may refuse.
            shutil.copymode(target, draft)
        _replace(draft, target)
    except OSError as error:
        message = tr("Could not write “{name}”: {reason}.")
        raise InputError(message.format(name=path, reason=error.strerror or error)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """On Windows, antivirus and sync programs hold a file for a moment after it is written."""
    for wait in WAITS:
        time.sleep(wait)
        try:
            draft.replace(target)
        except OSError as error:
            if getattr(error, "winerror", None) not in HELD_BY_ANOTHER:
                raise
        else:
            return
    # Folder and file are both writable by now, yet Windows says only "Access is denied".
    reason = tr("it is open in another program, such as Excel. Close it there and try again")
    raise OSError(0, reason)
