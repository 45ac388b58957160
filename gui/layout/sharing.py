"""How the panels share the room."""

from dataclasses import dataclass
from typing import Literal

from engine.view import View

ABREAST_FROM = 1_200  # pixels of width for three panels side by side
# The data's share of a projector's width, beside panels whose numbers need the rest.
BESIDE = {"points": 33, "metrics": 44, "calibration": 44, "mistakes": 44}
BESIDE |= {"tests": 44, "residuals": 38, "pictures": 38}


@dataclass(frozen=True)
class Shares:
    """In per cent."""

    cost_at: Literal["above panel", "beside panel", "beneath data", "nowhere"] = "above panel"
    cost: int = 37  # of the height or width that it shares
    left: int | None = None  # of the width; None leaves the user's own


FOR_CODE = Shares("beneath data", cost=40, left=38)


# Sums that can be read from the back of a room need the cost curve's place too.
FOR_ARITHMETIC = Shares("nowhere", left=35)


def usual_shares(view: View, class_count: int) -> Shares:
    """With more classes the tables are taller. No tab may move when another is chosen."""
    if view.layout.panel == "code":
        return FOR_CODE
    return Shares(cost=50 if view.layout.lower_panel else 37 if class_count == 2 else 30)


def projector_shares(view: View, fit_abreast: bool, has_fields: bool) -> Shares:
    """A projector is wide and low, so a panel gets its whole height wherever it can.

    `has_fields` is for the values beneath the data, which need room too.
    """
    if view.layout.panel == "code":
        return FOR_CODE
    if view.layout.lower_panel or view.layout.panel is None:
        return Shares(cost=50, left=50)
    if view.layout.panel == "weights":  # It has few rows, and the data is what they are about.
        return Shares(cost=40, left=49)
    if fit_abreast and view.layout.panel == "points":
        return Shares("beside panel", 31, 32) if has_fields else Shares("beneath data", 50, 35)
    if fit_abreast:
        return Shares("beside panel", 37, 38) if has_fields else Shares("beside panel", 44, 31)
    if view.layout.panel in BESIDE and not has_fields:
        has_few_columns = view.layout.panel == "points" and view.points.working == "likelihood"
        return Shares("beneath data", 47, 48 if has_few_columns else BESIDE[view.layout.panel])
    return Shares(cost=50, left=50)
