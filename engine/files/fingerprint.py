"""Telling whether a file is still the one that was read or written."""

import hashlib
from pathlib import Path


def fingerprint(path: Path) -> str | None:
    """Of the contents, since times are coarse on some disks. None if it cannot be read."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def last_change(path: Path) -> tuple[int, int, int] | None:
    """Rougher, but quick at any size. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
