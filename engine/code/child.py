"""The process in which a student's code runs. It reads one request, and writes pickled replies."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import warnings
from time import sleep

import numpy as np

from engine.code.checking import Checker
from engine.code.findings import Report
from engine.code.guards import interrupt_if_late, set_limits
from engine.code.loading import UNPARSABLE, Program, syntax_fault
from engine.code.watching import watch

SECONDS_UNHEARD = 12  # The app itself gives up on a check after 10.


class Replies:
    """Standard output, kept from the student's code."""

    def __init__(self) -> None:
        self._pipe, self._lock = os.fdopen(os.dup(1), "wb"), threading.Lock()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def send(self, reply: object) -> None:
        try:
            with self._lock:
                self._pipe.write(pickle.dumps(reply))
                self._pipe.flush()
        except OSError:  # The app has gone.
            if sys.platform != "win32":
                os.killpg(0, signal.SIGKILL)
            os._exit(1)

    def keep_watch(self) -> None:
        while True:
            # One endless sum in C keeps this thread from running, even once the app has gone.
            faulthandler.dump_traceback_later(SECONDS_UNHEARD, file=2, exit=True)
            sleep(0.1)
            self.send(None)
            interrupt_if_late()


def main() -> None:
    replies = Replies()
    source, lost, to_watch = pickle.load(sys.stdin.buffer)
    sys.dont_write_bytecode = True
    warnings.simplefilter("ignore")
    np.seterr(all="ignore")
    set_limits()
    threading.Thread(target=replies.keep_watch, daemon=True).start()
    try:
        program = Program(source)
    except UNPARSABLE as error:
        replies.send(Report(fault=syntax_fault(source, error)))
        return
    checker = Checker(program, lost, replies.send)
    replies.send(checker.report())
    if to_watch:
        for reply in watch(checker, to_watch):
            replies.send(reply)
