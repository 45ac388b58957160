"""Logit Lab. `python main.py` opens the window; `python main.py fit FILE` trains without one."""

import gc
import io
import sys
import traceback
from pathlib import Path

from engine.cli.arguments import parse, request_from
from engine.cli.console import remark
from engine.maths.shortcuts import use_one_blas_thread
from engine.messages import InputError, Progress
from engine.workspace import Workspace
from gui.preflight import show_failure, use_language


def main(console: bool = True) -> int:
    """With no console to print to, as from a shortcut, a failure is shown in a dialog."""
    console = console and sys.stderr is not None
    prepare_streams()
    prepare_process()
    try:
        options = parse(sys.argv[1:])
        if options.command == "fit":
            from engine.cli.fit import run_fit

            return run_fit(options, draw_plot)
        if options.command == "mark":
            from engine.cli.mark import run_mark

            return run_mark(options)
        if options.command == "check":
            from engine.cli.check import run_check

            return run_check(options)
        from gui.launch import run_window

        if not console:
            use_language(options.lang)
        return run_window(request_from(options), options.lesson, options.lang)
    except InputError as error:
        remark(str(error))
        if not console:
            show_failure(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except Exception:
        if not console:
            show_failure(traceback.format_exc(limit=-3))
        raise


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # As under pythonw.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def prepare_process() -> None:
    use_one_blas_thread()
    # Collections would add half to the time that a large table takes to read, and one in a worker
    # thread can crash Qt. `fit` makes no cycles to speak of, and the window collects on a timer.
    gc.disable()


def draw_plot(workspace: Workspace, path: Path, panel: str, progress: Progress) -> None:
    from gui.launch import draw_without_screen

    draw_without_screen(workspace, path, panel, progress)


if __name__ == "__main__":
    sys.exit(main())
