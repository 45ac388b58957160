"""Marks that stand aside from their place, so as not to hide each other, stay on its side."""

from itertools import product

import numpy as np

from engine.analysis.viewing.slices import Slice
from engine.maths.arrays import Bools, Floats
from engine.maths.model import Model
from gui.panels.data.placing import AROUND, EVERY, Placement

# Where the middle of a pair may go, in halves of its width: at 1, one mark is on the very place.
SLIDES = (0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1, -1)
# Where a ring of three or more may go, in its radii, the nearest first.
RING_SLIDES = sorted(product((0, 1.01, -1.01), repeat=2), key=np.count_nonzero)


def nudged(placement: Placement, view: Slice, model: Model, threshold: float) -> Floats | None:
    """Rows of x and y for each stack, or else each point; None where the boundary moves none."""
    stacks, axes = placement.stacks, (view.across, view.up)
    is_spread = any(each and not each.is_category and placement.gap(each) for each in axes)
    if not (view.up and is_spread):
        return None
    if not stacks and placement.scored != EVERY:
        return None  # So many points are dots, without rings.
    chosen = stacks.first if stacks else np.arange(len(placement.points))
    places, usual = np.array(placement.places_of(chosen)), np.array(placement.positions_of(chosen))
    # On a slice, the boundary on show is the slice's.
    own_side = model.classes(view.cases(*places), threshold)

    def is_on_side(at: Floats) -> Bools:
        same: Bools = model.classes(view.cases(*at), threshold) == own_side
        return same

    # Each option is a position, and the places that must be on the mark's side. The first wins.
    aside = usual - places
    if stacks and placement.class_count > 2:
        ways = AROUND * np.array([[placement.gap(each)] for each in axes])
        corners = [ways * [[x], [y]] for x in (-1, 1) for y in (-1, 1)]
        options = [
            (usual + slide, [places + slide + corner for corner in corners])
            for slide in (ways * [[x], [y]] for x, y in RING_SLIDES)
        ]
        options += [(at, [at]) for at in (places + share * aside for share in (1, 0.5, 0.25))]
    elif stacks:
        way = np.abs(aside)
        options = [
            (usual + slide * way, [places + (slide + end) * way for end in (-reach, reach)])
            for reach in (1.5, 1)  # with room for the marks themselves, if there is any
            for slide in SLIDES
        ]
    else:
        options = [(at, [at]) for at in (places + share * aside for share in (1, 0.5, 0.25))]
    found, is_placed = places.copy(), np.zeros(len(chosen), dtype=bool)
    for position, ends in options:
        fits = ~is_placed & np.logical_and.reduce([is_on_side(end) for end in ends])
        found[:, fits], is_placed = position[:, fits], is_placed | fits
        if is_placed.all():
            break
    return found
