"""Tasks that export plots as PNG, SVG, an animated GIF, or to the clipboard."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from engine.files.atomic import replacing
from engine.messages import Progress
from engine.runs.diagnosis import Diagnosis, diagnose
from engine.runs.reading import Reading, read
from engine.runs.workspace import Workspace
from gui.files.slides import Slide
from gui.files.tasks import Task

if TYPE_CHECKING:
    from PIL.Image import Image

FRAMES = 64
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


def export_picture(workspace: Workspace, panel: str, path: Path | None) -> Task:
    """To the clipboard if there is no path."""
    last = workspace.run.step if workspace.cursor is None else workspace.cursor
    kind = path.suffix.lower() if path else ""
    with closing(Slide(workspace, panel)) as slide:
        readings = yield from _prepare(
            slide, workspace, frame_steps(last) if kind == ".gif" else [last]
        )
        slide.show(readings[-1])
        if path is None:
            QApplication.clipboard().setImage(slide.image())
        elif kind == ".svg":
            drawing = slide.svg()
            yield lambda _: _write_bytes(drawing, path)
        elif kind == ".png":
            image = slide.image()
            yield lambda _: _write_png(image, path)
        else:
            frames: list[QImage] = []
            for reading in readings:
                yield len(frames) / len(readings)
                slide.show(reading)
                frames.append(slide.image(1.0))
            yield lambda progress: _write_gif(frames, path, progress)


def _prepare(
    slide: Slide, workspace: Workspace, steps: list[int]
) -> Generator[Callable[[Progress], Any], Any, list[Reading]]:
    """Everything slow, off the GUI thread."""

    def work(progress: Progress) -> tuple[list[Reading], dict[object, Diagnosis | None]]:
        readings: list[Reading] = []
        diagnoses: dict[object, Diagnosis | None] = {}

        def report(_: float) -> None:
            progress(len(readings) / len(steps))

        for step in steps:
            report(0)
            reading = read(workspace.run, step, report)
            if (key := reading.problem.cost_key()) not in diagnoses:
                diagnoses[key] = diagnose(reading.problem, report)
            readings.append(reading)
        return readings, diagnoses

    prepared: tuple[list[Reading], dict[object, Diagnosis | None]] = yield work
    readings, slide.analyses.known_diagnoses = prepared
    return readings


def _write_bytes(content: bytes, path: Path) -> None:
    with replacing(path) as file:
        file.write(content)


def _to_pillow(image: QImage) -> "Image":
    from PIL import Image

    pixels = bytes(image.constBits())
    return Image.frombytes("RGB", (image.width(), image.height()), pixels, "raw", "BGRX")


def _write_png(image: QImage, path: Path) -> None:
    with replacing(path) as file:
        _to_pillow(image).save(file, "PNG", compress_level=4)


def _write_gif(frames: list[QImage], path: Path, progress: Progress) -> None:
    from PIL import Image

    # One palette, from the start, middle and end, keeps colours from flickering.
    width, height = frames[0].width(), frames[0].height()
    sheet = Image.new("RGB", (width, 3 * height))
    for index, frame in enumerate((frames[0], frames[len(frames) // 3], frames[-1])):
        sheet.paste(_to_pillow(frame), (0, index * height))
    palette = sheet.quantize(255, Image.Quantize.MEDIANCUT)

    def indexed() -> Iterator[Image.Image]:
        for index, frame in enumerate(frames):
            progress(index / len(frames))
            yield _to_pillow(frame).quantize(palette=palette, dither=Image.Dither.NONE)

    durations = [EARLY_FRAME_MS if index < 10 else FRAME_MS for index in range(len(frames) - 1)]
    images = indexed()
    with replacing(path) as file:
        next(images).save(
            file,
            "GIF",
            save_all=True,
            append_images=images,
            duration=[*durations, LAST_FRAME_MS],
            loop=0,
            optimize=False,
        )
