"""Runs a student's code in a child process of our own Python, and leaves none behind."""

import math
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter

from engine.code.examples import Example
from engine.code.findings import Ending, Fault, Report, Stretch
from engine.code.source import Source

# For one function, or for loading. The child stops an ordinary endless loop much sooner.
MOST_SECONDS = 10.0
# The child finds its modules where we found ours, and never in the student's folder.
START = "import sys; sys.path[:] = sys.argv[1:]; from engine.code.child import main; main()"
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS"), "1")
GONE = "the end of the replies"
Reply = Report | Stretch | Ending


def check(source: Source, heed: Callable[[], None] = lambda: None) -> Report:
    (report,) = run(source, None, heed)
    assert isinstance(report, Report)
    return report


def run(source: Source, to_watch: Example | None, heed: Callable[[], None]) -> Iterator[Reply]:
    """The report; then, with points to watch, their descent. `heed` may raise, to stop it."""
    lost: dict[str, Fault] = {}
    while True:
        with _child((source, lost, to_watch)) as replies:
            name, reply = "", _next(replies, MOST_SECONDS, heed)
            while isinstance(reply, str):
                name, reply = reply, _next(replies, MOST_SECONDS, heed)
            if isinstance(reply, Fault) and name:
                lost[name] = reply  # The others still get their verdicts, from a new child.
                continue
            if reply == Fault("slow"):
                reply = Fault("large")
            report = Report(fault=reply) if isinstance(reply, Fault) else reply
            assert isinstance(report, Report)
            yield report
            if report.fault is None:
                while to_watch and not isinstance(reply, Ending | Fault):
                    reply = _next(replies, math.inf, heed)
                    assert not isinstance(reply, str)
                    yield Ending("fault", fault=reply) if isinstance(reply, Fault) else reply
            return


def _next(
    replies: SimpleQueue[Reply | str], seconds: float, heed: Callable[[], None]
) -> Reply | Fault | str:
    """A string is the name of the function that is now being judged."""
    deadline = perf_counter() + seconds
    while perf_counter() < deadline:
        heed()
        with suppress(Empty):
            reply = replies.get(timeout=0.02)
            return Fault("crash") if reply is GONE else reply
    return Fault("slow")


@contextmanager
def _child(request: object) -> Iterator[SimpleQueue[Reply | str]]:
    child = subprocess.Popen(
        [sys.executable, "-I", "-c", START, *(os.path.abspath(each) for each in sys.path)],  # noqa: PTH100
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | ONE_THREAD,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    replies: SimpleQueue[Reply | str] = SimpleQueue()
    talker = Thread(target=_talk, args=(child, request, replies), daemon=True)
    try:
        talker.start()
        yield replies
    finally:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)  # With whatever it has started.
        child.kill()
        child.wait()
        talker.join(1)


def _talk(
    child: subprocess.Popen[bytes], request: object, replies: SimpleQueue[Reply | str]
) -> None:
    assert child.stdin and child.stdout
    with suppress(OSError, EOFError, pickle.UnpicklingError), child.stdout:
        with child.stdin:
            pickle.dump(request, child.stdin, pickle.HIGHEST_PROTOCOL)
        while True:
            # None only shows the child that we are still here.
            if (reply := pickle.load(child.stdout)) is not None:
                replies.put(reply)
    replies.put(GONE)
