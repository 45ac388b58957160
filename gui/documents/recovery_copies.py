"""Recovery copies on disk. Each is written once and never changed, so windows cannot collide."""

import json
import uuid
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile

from engine.files.atomic import replacing
from engine.files.loading import HAND_IN_SUFFIX, SAVED_SUFFIX
from engine.messages import Progress
from gui.documents.document import Write
from gui.paths import user_folder

DRAFT_SUFFIX = ".draft"


@dataclass(frozen=True)
class CopyLabel:
    """What can be said of a copy without opening it."""

    name: str = ""
    points: int | None = None
    origin: str = ""  # the saved file that the work belongs to
    fingerprint: str | None = None  # of that file
    is_offered: bool = True


@dataclass(frozen=True)
class RecoveryCopy:
    path: Path

    @staticmethod
    def new(suffix: str) -> "RecoveryCopy":
        with suppress(OSError):  # Then writing fails, and says why.
            _folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        return RecoveryCopy(_folder() / f"{uuid.uuid4().hex}{suffix}")

    @property
    def label(self) -> CopyLabel:
        import msgspec

        with suppress(OSError, ValueError, msgspec.MsgspecError):
            return msgspec.convert(json.loads(self._beside(".label").read_bytes()), CopyLabel)
        with suppress(OSError, ValueError):  # Version 1 kept the origin alone.
            origin = self._beside(".origin").read_text("utf-8")
            return CopyLabel(Path(origin).name, origin=origin)
        return CopyLabel()

    @property
    def written(self) -> float:
        with suppress(OSError):
            return self.path.stat().st_mtime
        return 0.0

    @property
    def lock_path(self) -> Path:
        """The name that every release uses, in case an older one is running too."""
        return self.path.with_name(self.path.name.removesuffix(SAVED_SUFFIX) + ".lock")

    def claim(self) -> QLockFile | None:
        """A window holds the lock for as long as it has the work open."""
        lock = QLockFile(str(self.lock_path))
        lock.setStaleLockTime(0)  # Stale only once its process is gone, however old.
        return lock if lock.tryLock(0) else None

    def write(self, write: Write, label: CopyLabel, progress: Progress) -> None:
        try:
            with replacing(self._beside(".label")) as file:
                file.write(json.dumps(asdict(label)).encode())
            write(self.path, progress)
        except BaseException:
            self.erase()
            raise

    def erase(self) -> None:
        for path in (self.path, self._beside(".label"), self._beside(".origin")):
            with suppress(OSError):
                path.unlink()

    def erase_if_free(self) -> None:
        if lock := self.claim():
            self.erase()
            lock.unlock()

    def _beside(self, suffix: str) -> Path:
        return self.path.with_suffix(suffix)


def free_copies() -> list[RecoveryCopy]:
    """The work that no window has open, newest first."""
    found = []
    # Earlier releases put drafts and hand-ins in `unsaved-lessons`.
    for copy in map(RecoveryCopy, user_folder().glob("unsaved*/*")):
        if copy.path.suffix not in (SAVED_SUFFIX, DRAFT_SUFFIX, HAND_IN_SUFFIX):
            continue
        # Trying a lock means writing one, which is slow, and most copies have none.
        if not copy.lock_path.exists():
            found.append(copy)
        elif lock := copy.claim():
            lock.unlock()
            found.append(copy)
    return sorted(found, key=lambda copy: -copy.written)


def _folder() -> Path:
    return user_folder() / "unsaved"
