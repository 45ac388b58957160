"""Limits on the student's code, inside the child. They stop accidents, and are no sandbox."""

import _thread
import io
import math
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from time import process_time

MOST_PRINTED = 2_000  # characters, from one call
MOST_MEMORY = 4 * 2**30

_deadline = math.inf  # in processor time, so that a busy computer makes no code "too slow"


class Printed(io.TextIOBase):
    """Keeps the start of what is printed."""

    text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= MOST_PRINTED:
            self.text += text
            if len(self.text) > MOST_PRINTED:
                self.text = f"{self.text[:MOST_PRINTED]}…"
        return len(text)


@contextmanager
def guarded(seconds: float, printed: Printed) -> Iterator[None]:
    """Raises KeyboardInterrupt once the time is up."""
    global _deadline
    with redirect_stdout(printed), redirect_stderr(printed):
        _deadline = process_time() + seconds
        try:
            yield
        finally:
            _deadline = math.inf


def interrupt_if_late() -> None:
    """For another thread to call now and then."""
    if process_time() > _deadline:
        _thread.interrupt_main()


def set_limits() -> None:
    def interrupted(*_: object) -> None:
        if process_time() > _deadline:  # Else the call has ended meanwhile.
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupted)
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetErrorMode(0x0003)  # A crash opens no dialog.
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS refuses.
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
