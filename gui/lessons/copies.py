"""Copies of unsaved drafts and hand-ins, which outlast a crash."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from engine.files.loading import HAND_IN_SUFFIX
from engine.messages import tr
from gui.paths import user_folder

DRAFT_SUFFIX = ".draft"


class Copy:
    """Locked by the window whose work it holds."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(f"{path}.lock")
        self._lock.setStaleLockTime(0)

    @staticmethod
    def new(suffix: str) -> "Copy":
        with suppress(OSError):  # Writing will fail too, and say why.
            _folder().mkdir(parents=True, exist_ok=True)
        copy = Copy(_folder() / f"{int(time.time())}-{secrets.token_hex(4)}{suffix}")
        copy.claim()
        return copy

    @property
    def description(self) -> str:
        began = time.localtime(int(self.path.name.partition("-")[0]))
        is_draft = self.path.suffix == DRAFT_SUFFIX
        text = tr("a lesson draft, {when}") if is_draft else tr("an assignment, {when}")
        return text.format(when=time.strftime("%Y-%m-%d %H:%M", began))

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def erase(self) -> None:
        if self.claim():
            with suppress(OSError):
                self.path.unlink()
            self.release()


def left_behind() -> list[Copy]:
    """Those that no window holds, newest first."""
    free = []
    for path in sorted(_folder().glob("[0-9]" * 10 + "-*"), reverse=True):
        if path.suffix in (DRAFT_SUFFIX, HAND_IN_SUFFIX) and (copy := Copy(path)).claim():
            copy.release()
            free.append(copy)
    return free


def _folder() -> Path:
    return user_folder() / "unsaved-lessons"
