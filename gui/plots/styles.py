"""How things that appear in several plots are drawn."""

from dataclasses import replace

from engine.runs.rival import Rival
from gui.look import theme
from gui.plots.marks import Mark, Stroke, ring
from gui.plots.shades import blend

GUEST_COLOUR = 1  # of the pins': the one least like the classes, the optimum and the landscape


def run_stroke(width: float = 2.2) -> Stroke:
    return Stroke(theme.current().text, width)


def rival_stroke(rival: Rival, width: float = 1.8) -> Stroke:
    """A guest's is a broad, pale band, so that it still shows where the run lies exactly on it."""
    look = theme.current()
    if rival.colour is None:
        return Stroke(blend(look.card, look.pins[GUEST_COLOUR], 0.45), 3.5 * width)
    return Stroke(look.pins[rival.colour], width)


def rival_history_stroke(rival: Rival, width: float = 1.8) -> Stroke:
    """A wild run's path and costs are a scribble, which must not hide the others."""
    stroke = rival_stroke(rival, width)
    if not rival.trace.is_wild:
        return stroke
    if rival.is_guest:
        return Stroke(theme.current().pins[GUEST_COLOUR], width)
    return replace(stroke, width=1, alpha=0.45)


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
