"""Which of three or more classes leads, by how much, and where the lead changes hands."""

import numpy as np

from engine.maths.arrays import Codes, Floats, Ints
from engine.maths.multiclass import winners

GAP = np.full((1, 2), np.nan)


def top_two(Z: Floats) -> tuple[Floats, Floats]:
    """The highest score at each place, and the next. Quicker than sorting."""
    first, second = Z[0], np.full(Z.shape[1:], -np.inf)
    for z in Z[1:]:
        first, second = np.maximum(first, z), np.maximum(second, np.minimum(first, z))
    return first, second


def rival_pairs(Z: Floats) -> Ints:
    """A row for each two classes that come first and second somewhere. Only these can meet."""
    count, first = len(Z), winners(Z)
    labels: Codes = np.arange(count, dtype=np.uint8)[:, None, None]
    second = winners(np.where(labels == first, -np.inf, Z))
    seen = np.bincount((first * count + second).ravel(), minlength=count**2).reshape(count, count)
    return np.argwhere(np.triu(seen + seen.T, 1))


def where_leading(ties: Floats, Z: Floats, pairs: Ints) -> Floats:
    """The stretches of a line on which no third class beats the two that tie along it.

    For each of the line's corners, `Z` has a column of scores and `pairs` a row. NaN breaks a line.
    """
    margins = np.take_along_axis(Z, pairs.T, axis=0).max(axis=0) - Z
    before, after, ways = margins[:, :-1], margins[:, 1:], np.diff(ties, axis=0)
    with np.errstate(all="ignore"):
        crossing = before / (before - after)
    # As shares of the way from each corner to the next.
    start = np.where(before < 0, np.where(after < 0, 1, crossing), 0).max(axis=0)
    end = np.where((after < 0) & (before >= 0), crossing, 1).min(axis=0)
    is_kept = (start < end) & np.isfinite(ways).all(axis=1)
    is_last = is_kept & ~((end == 1) & np.append(is_kept[1:], False))
    rows = [ties[:-1] + share[:, None] * ways for share in (start, end, start * np.nan)]
    kept: Floats = np.stack(rows, axis=1)[np.column_stack([is_kept, is_last, is_last])]
    return kept


def changes_of_lead(across: Floats, Z: Floats) -> Floats:
    """Along one feature, with the scores at these places."""
    leaders = winners(Z)
    at = np.flatnonzero(np.diff(leaders))
    before, after = (Z[leaders[at], side] - Z[leaders[at + 1], side] for side in (at, at + 1))
    with np.errstate(all="ignore"):
        places: Floats = across[at] + before / (before - after) * np.diff(across)[at]
    return places[np.isfinite(places)]
