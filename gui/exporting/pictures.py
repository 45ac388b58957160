"""Tasks that export plots as PNG, SVG, an animated GIF, or to the clipboard."""

from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from engine.analysis.solving.diagnosis import Diagnosis, diagnose
from engine.files.atomic import replacing
from engine.messages import Progress
from engine.runs.snapshot import Snapshot, take_snapshot
from engine.workspace import Workspace
from gui.documents.document import bytes_writer
from gui.exporting.animation import frame_steps, to_pillow, write_gif
from gui.exporting.slides import Slide
from gui.layout.catalogue import panel_kinds
from gui.long_tasks import Task


def export_picture(workspace: Workspace, panel: str, path: Path | None) -> Task:
    """To the clipboard if there is no path."""
    last = workspace.run.step if workspace.cursor is None else workspace.cursor
    kind = path.suffix.lower() if path else ""
    with closing(Slide(workspace, panel)) as slide:
        steps = frame_steps(last) if kind == ".gif" else [last]
        snapshots, slide.analyses.known_diagnoses = yield partial(_prepare, workspace, panel, steps)
        slide.show(snapshots[-1])
        if path is None:
            QApplication.clipboard().setImage(slide.image())
        elif kind == ".svg":
            drawing = slide.svg()
            yield partial(bytes_writer(lambda: drawing), path)
        elif kind == ".png":
            image = slide.image()
            yield lambda _: _write_png(image, path)
        else:
            frames: list[QImage] = []
            for snapshot in snapshots:
                yield len(frames) / len(snapshots)
                slide.show(snapshot)
                frames.append(slide.image(1.0))
            yield lambda progress: write_gif(frames, path, progress)


def _prepare(
    workspace: Workspace, panel: str, steps: list[int], progress: Progress
) -> tuple[list[Snapshot], dict[object, Diagnosis | None]]:
    """Everything slow, off the GUI thread."""
    shown = workspace.view.layout.panel if panel == "all" else panel
    groundwork = panel_kinds()[shown].groundwork if shown else None
    snapshots: list[Snapshot] = []
    diagnoses: dict[object, Diagnosis | None] = {}

    def report(done: float) -> None:
        progress((len(snapshots) + done) / len(steps))

    for step in steps:
        report(0)
        snapshot = take_snapshot(workspace.run, step, report)
        if (key := snapshot.problem.cost_key()) not in diagnoses:
            diagnoses[key] = diagnose(snapshot.problem, report)
        if groundwork:
            groundwork(snapshot.problem, report)
        snapshots.append(snapshot)
    return snapshots, diagnoses


def _write_png(image: QImage, path: Path) -> None:
    with replacing(path) as file:
        to_pillow(image).save(file, "PNG", compress_level=4)
