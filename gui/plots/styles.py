"""How things that appear in several plots are drawn."""

from dataclasses import replace

from engine.runs.comparing import Pin
from engine.wording import run_names
from gui.look import theme
from gui.plots.marks import Mark, Stroke, ring
from gui.state.session import Session


def run_stroke(width: float = 2.2) -> Stroke:
    return Stroke(theme.current().text, width)


def pin_stroke(pin: Pin, width: float = 1.8) -> Stroke:
    return Stroke(theme.current().pins[pin.colour], width)


def pin_history_stroke(pin: Pin, width: float = 1.8) -> Stroke:
    """A wild run's path and costs are a scribble, which must not hide the others."""
    stroke = pin_stroke(pin, width)
    return replace(stroke, width=1, alpha=0.45) if pin.run.trace.is_wild else stroke


def optimum_stroke() -> Stroke:
    return Stroke(theme.current().success, 1.4, dashed=True)


def guide_stroke() -> Stroke:
    look = theme.current()
    return Stroke(look.faint, 1 / look.weight, dashed=True)


def head_mark(size: float = 10) -> Mark:
    """The model on show."""
    look = theme.current()
    return Mark("circle", size * look.weight, look.link, look.card, 1.5)


def start_mark() -> Mark:
    look = theme.current()
    return Mark("circle", 8 * look.weight, look.card, look.text, 1.5)


def optimum_mark() -> Mark:
    look = theme.current()
    return Mark("star", 16 * look.weight, look.success, look.card)


def hover_mark(size: float = 22) -> Mark:
    look = theme.current()
    return ring(size * look.scale, look.link, 2.6)


def run_titles(session: Session) -> list[str]:
    """Of the run on show, then of each pin. A run needs none unless there are others."""
    return run_names([session.run, *(pin.run for pin in session.pins)]) if session.pins else [""]
