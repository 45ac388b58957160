"""The lit surface as a picture, made with NumPy and so without a GPU.

pyqtgraph's own surface needs OpenGL, which many classroom machines and every export lack.
"""

import math

import numpy as np
from numpy.typing import NDArray

from engine.analysis.viewing.landscape import Landscape, interpolated
from engine.maths.arrays import Floats
from engine.view import Range
from gui.look import theme
from gui.panels.terrain.projection import HEIGHT, Camera
from gui.plots.shades import colour_scale, shaded

LIGHT = (-0.45, -0.35, 0.82)  # to the right, away and up: from over the viewer's left shoulder
SHADOW = np.array([0.42, 0.44, 0.22, 0], np.float32)  # what full shade takes from R, G, B and A
DEPTHS = 64
MOST_COLUMNS = 420


def picture_of(
    camera: Camera, landscape: Landscape, density: int
) -> tuple[NDArray[np.uint8], Range]:
    """Its pixels, and where on the plot they go.

    Each column of pixels shows one cut through the surface, straight away from the viewer.
    """
    heights = landscape.fine / (landscape.costs.max() or 1.0)
    reach = abs(camera.right[0]) + abs(camera.right[1])
    columns = max(min(int(2 * reach * camera.across), MOST_COLUMNS), 2) * density
    aside = (np.arange(columns)[:, None] + 0.5) / columns * 2 * reach - reach
    depths = _depths_on_floor(camera, aside)
    x, y = (aside * camera.right[n] + depths * camera.away[n] for n in (0, 1))
    _, downs = camera.project(x, y, interpolated(heights, (x + 1) / 2, (y + 1) / 2))
    top, bottom = downs.min(), downs.max() + 1
    rows = math.ceil((bottom - top) * columns / max(2 * reach * camera.across, 2))
    seen, cover = _first_hits((bottom - downs) * (rows / (bottom - top)), depths, rows)
    x, y = (aside * camera.right[n] + seen * camera.away[n] for n in (0, 1))
    column, row = (((each + 1) * (len(heights) - 1) / 2 + 0.5).astype(np.intp) for each in (x, y))
    colours = _lit(camera, heights).reshape(-1, 4)
    pixels = colours.take((row * len(heights) + column).T[::-1], axis=0, mode="clip")
    pixels[..., 3] = 255 * cover.T[::-1]
    middle, half = camera.origin[0], reach * camera.across
    return pixels, (middle - half, middle + half, bottom, top)


def _depths_on_floor(camera: Camera, aside: Floats) -> Floats:
    """For each cut, even depths from where it enters the floor to where it leaves."""
    # A cut that runs along an edge never meets it, and the division would overflow.
    aways = [away if abs(away) > 1e-12 else 1e-12 for away in camera.away]
    edges = [
        np.sort((np.array([-1, 1]) - aside * right) / away)
        for right, away in zip(camera.right, aways, strict=True)
    ]
    near, far = np.maximum(*edges)[:, :1], np.minimum(*edges)[:, 1:]
    depths: Floats = near + (far - near) * np.linspace(0, 1, DEPTHS)
    return depths


def _first_hits(ups: Floats, depths: Floats, rows: int) -> tuple[Floats, Floats]:
    """For each cut and each row of pixels: the depth that is seen, and how much is covered.

    A place is seen where it rises above all that is nearer, or, from beneath, sinks below it.
    """
    lowest, highest = np.minimum.accumulate(ups, axis=1), np.maximum.accumulate(ups, axis=1)
    middles = np.arange(rows) + 0.5
    low, high = lowest[:, -1:], highest[:, -1:]
    # With each cut lifted above the one before, one interpolation serves them all.
    lift = np.arange(len(ups))[:, None] * (rows + 2)
    horizon = np.hstack([lowest[:, ::-1], highest]) + lift
    along = np.hstack([depths[:, ::-1], depths])
    seen = np.interp(middles.clip(low, high) + lift, horizon.ravel(), along.ravel())
    return seen, (np.minimum(middles - low, high - middles) + 0.5).clip(0, 1)


def _lit(camera: Camera, heights: Floats) -> NDArray[np.uint8]:
    """The colour at each sample."""
    slope_y, slope_x = np.gradient(heights.astype(np.float32) * HEIGHT, 2 / (len(heights) - 1))
    light_x, light_y = (LIGHT[0] * camera.right[n] + LIGHT[1] * camera.away[n] for n in (0, 1))
    lit = (LIGHT[2] - slope_x * light_x - slope_y * light_y) / np.sqrt(1 + slope_x**2 + slope_y**2)
    level = np.sqrt((heights - heights.min()) / (np.ptp(heights) or 1.0))
    colours = shaded(level, colour_scale(theme.current().slopes))
    shade = (1 - lit.clip(0, 1))[..., None] * SHADOW
    pixels: NDArray[np.uint8] = (colours * (1 - shade)).astype(np.uint8)
    return pixels
