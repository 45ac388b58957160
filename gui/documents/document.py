"""What scenes, lesson drafts and hand-ins have in common, which is all that keeping them needs."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from engine.files.atomic import replacing
from engine.messages import Progress, tr

# It holds the contents of the moment at which it was made, and another thread calls it.
Write = Callable[[Path, Progress], object]


@dataclass(frozen=True)
class File:
    """A saved file, as it was when it was last read or written here."""

    path: Path
    fingerprint: str | None
    holds: object = None  # a document's `state`; None for restored work, which no file holds


class Document(ABC):
    suffix: str
    copy_suffix: str  # of its recovery copies
    file: File | None = None
    given_up: object = None  # the `state` that the user agreed to discard
    is_closed = False  # for good

    @property
    @abstractmethod
    def kind(self) -> str:
        """What a file dialog calls such files."""

    @property
    @abstractmethod
    def title(self) -> str:
        """What it is called until it has a file. It may be empty."""

    @property
    @abstractmethod
    def state(self) -> object:
        """Compares equal for as long as nothing changes that would be missed."""

    @property
    @abstractmethod
    def holds_work(self) -> bool:
        """Whether, without a file, there is anything of the user's in it."""

    @abstractmethod
    def writer(self) -> Write: ...

    def copy_writer(self) -> Write:
        return self.writer()

    def prepare_to_save(self) -> bool:
        """Gets whatever is still missing. False if the user gives up."""
        return True

    @property
    def given_name(self) -> str:
        return self.file.path.name if self.file else self.title

    @property
    def name(self) -> str:
        return self.given_name or tr("Untitled")

    @property
    def proposed_stem(self) -> str:
        return re.sub(r'[\\/:*?"<>|\s]+', " ", self.name)[:70].strip(". ")

    @property
    def point_count(self) -> int | None:
        return None

    @property
    def is_unsaved(self) -> bool:
        """Whether it holds something of the user's that no file does."""
        return self.state != self.file.holds if self.file else self.holds_work

    @property
    def is_at_risk(self) -> bool:
        """Whether dropping it takes a question or a recovery copy."""
        return not self.is_closed and self.is_unsaved and self.state != self.given_up

    @property
    def is_worth_offering(self) -> bool:
        """At the next start. Any other recovery copy waits in the File menu."""
        return True


def bytes_writer(encode: Callable[[], bytes]) -> Write:
    def write(path: Path, _progress: Progress) -> None:
        with replacing(path) as file:
            file.write(encode())

    return write
