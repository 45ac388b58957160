"""Process-wide chores: garbage collection and Ctrl+C."""

import ctypes
import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QObject, QSocketNotifier, QTimer

# Closing the terminal sends SIGHUP, which Windows does not have.
ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class Housekeeper(QObject):
    """Collects on the GUI thread only. A collection in a worker that frees a plot crashes Qt."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # The window must get the GIL back from a worker at once, not after the usual 5 ms.
        # Windows waits in whole milliseconds: any less rounds to no wait at all, and spins.
        sys.setswitchinterval(1e-3 if sys.platform == "win32" else 2e-4)
        self._rounds = 0
        timer = QTimer(self, interval=1_000)
        timer.timeout.connect(self._collect)
        timer.start()

    def freeze(self) -> None:
        """What start-up made lives on; looking through it again would cost whole frames."""
        gc.freeze()

    def return_memory_soon(self) -> None:
        """A table is read in small pieces. Once freed, glibc keeps them: 0.9 GB at the limits."""
        if sys.platform == "linux":
            QTimer.singleShot(100, self, lambda: ctypes.CDLL(None).malloc_trim(0))

    def _collect(self) -> None:
        if gc.get_count()[0] > 100:
            self._rounds += 1
            gc.collect(2 if self._rounds % 60 == 0 else 1)


@contextmanager
def quitting_on_signals(keep_work: Callable[[], None]) -> Iterator[None]:
    """Ctrl+C, or a request to end, leaves without a question and keeps any unsaved work."""

    def leave(number: int) -> None:
        keep_work()
        QCoreApplication.exit(128 + number)

    def leave_soon(number: int, _frame: object) -> None:
        QTimer.singleShot(0, lambda: leave(number))

    # Python runs a handler only when Python code runs, so the signal must wake Qt's loop.
    listener, waker = socket.socketpair()
    with listener, waker:
        waker.setblocking(False)
        notifier = QSocketNotifier(listener.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda *_: listener.recv(64))
        signal.set_wakeup_fd(waker.fileno())
        for number in ENDING_SIGNALS:
            is_nohup = number.name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN
            if not is_nohup:
                signal.signal(number, leave_soon)
        try:
            yield
        finally:
            signal.set_wakeup_fd(-1)
            notifier.setEnabled(False)
