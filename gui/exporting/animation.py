"""A run as an animated GIF."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageChops, ImageColor
from PySide6.QtGui import QImage

from engine.files.atomic import replacing
from engine.messages import Progress
from gui.look import theme

FRAMES = 64
EARLY_FRAMES = 10
FRAME_MS, EARLY_FRAME_MS, LAST_FRAME_MS = 90, 200, 2_000


def frame_steps(last: int) -> list[int]:
    """Every early step, then ever longer strides: most of the movement comes first."""
    if last < FRAMES:
        return list(range(last + 1))
    steps = [0]
    for left in range(FRAMES - 1, 0, -1):
        ratio = (last / max(steps[-1], 1)) ** (1 / left)
        steps.append(max(steps[-1] + 1, round(steps[-1] * ratio)))
    return steps


def to_pillow(image: QImage) -> Image.Image:
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")


def write_gif(frames: list[QImage], path: Path, progress: Progress) -> None:
    palette = _palette(frames)

    def indexed() -> Iterator[Image.Image]:
        for index, frame in enumerate(frames):
            progress(index / len(frames))
            yield _indexed(to_pillow(frame), palette)

    durations = [EARLY_FRAME_MS if n < EARLY_FRAMES else FRAME_MS for n in range(len(frames) - 1)]
    images = indexed()
    with replacing(path) as file:
        next(images).save(
            file,
            "GIF",
            save_all=True,
            append_images=images,
            duration=[*durations, LAST_FRAME_MS],
            loop=0,
        )


def _indexed(frame: Image.Image, palette: Image.Image) -> Image.Image:
    """Pillow matches colours coarsely, and would put a near miss in place of the background."""
    indexed = frame.quantize(palette=palette, dither=Image.Dither.NONE)
    background = Image.new("RGB", frame.size, theme.current().card)
    difference = ImageChops.difference(frame, background).convert("L")
    indexed.paste(0, mask=difference.point([255] + [0] * 255))  # The palette begins with it.
    return indexed


def _palette(frames: list[QImage]) -> Image.Image:
    """One for all frames, so that colours do not flicker, with the theme's own colours exact."""
    look, width, height = theme.current(), frames[0].width(), frames[0].height()
    names = (look.card, look.text, look.link, look.success, look.error, *look.classes, *look.pins)
    exact = [ImageColor.getrgb(name) for name in names]
    sheet = Image.new("RGB", (width, 3 * height))
    for index, frame in enumerate((frames[0], frames[len(frames) // 3], frames[-1])):
        sheet.paste(to_pillow(frame), (0, index * height))
    palette = sheet.quantize(255 - len(exact), Image.Quantize.MEDIANCUT)
    found = palette.getpalette() or []
    palette.putpalette([*(channel for colour in exact for channel in colour), *found])
    return palette
