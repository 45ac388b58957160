"""Writing a file without replacing anything that the user has not seen or agreed to lose."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from engine.files.fingerprint import fingerprint, last_change
from engine.messages import Progress
from gui.documents.document import Write
from gui.paths import user_folder


class ChangedOnDisk(Exception):
    pass


def write_guarded(
    write: Write, path: Path, known: str | None, agreed: object, progress: Progress
) -> str | None:
    """Returns the new fingerprint.

    `known` is the fingerprint of the file as it was last read or written here. `agreed` is the
    state of `path` when the user chose to write there.
    """
    with _alone_at(path, progress):
        may_replace = last_change(path) in (None, agreed) or not path.is_file()
        if not may_replace and (known is None or fingerprint(path) != known):
            raise ChangedOnDisk
        write(path, progress)
        return fingerprint(path)


@contextmanager
def _alone_at(path: Path, progress: Progress) -> Iterator[None]:
    """Another window must not save there between the check and the end of the writing."""
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
    with suppress(OSError):  # A profile that cannot be written must not stop a save elsewhere.
        user_folder().mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(user_folder() / f"saving-{name}.lock"))
    lock.setStaleLockTime(0)
    while not lock.tryLock(50) and lock.error() == QLockFile.LockError.LockFailedError:
        progress(0.0)
    try:
        yield
    finally:
        lock.unlock()
