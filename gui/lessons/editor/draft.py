"""The lesson that is being made, and the commands on it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec
from msgspec import structs
from PySide6.QtCore import QObject, Signal

from engine.files.loading import LESSON_SUFFIX, Loaded
from engine.lessons import Lesson, read_lesson
from engine.lessons.authoring import writer
from engine.lessons.authoring.capture import captured
from engine.lessons.format.data import Datasets
from engine.lessons.format.scene import opening_scene
from engine.lessons.format.schema import Data, LessonFile, Step
from engine.lessons.judging.sitting import Sitting
from engine.messages import tr, unreadable
from engine.workspace import Workspace
from gui.documents.commands import FileCommands
from gui.documents.document import Document, File, Write, bytes_writer
from gui.documents.recovery_copies import DRAFT_SUFFIX
from gui.lessons.player.guide import Guide
from gui.lessons.player.prose import worded
from gui.long_tasks import Piece, Task
from gui.look import language

TRIAL = "trial"  # the key of a draft that is being tried out


class Draft(Document):
    suffix, copy_suffix = LESSON_SUFFIX, DRAFT_SUFFIX

    def __init__(self, lesson: LessonFile | None = None) -> None:
        self.lesson = lesson or LessonFile(tr("My lesson"), [])
        self.past: list[tuple[LessonFile, int]] = []  # each with its chosen scene
        self.undone: list[tuple[LessonFile, int]] = []

    @property
    def kind(self) -> str:
        return tr("Lessons")

    @property
    def title(self) -> str:
        return worded(self.lesson.title)

    @property
    def state(self) -> object:
        return self.lesson

    @property
    def holds_work(self) -> bool:
        return bool(self.lesson.step)

    @property
    def is_unsaved(self) -> bool:
        return self.holds_work and super().is_unsaved  # Without a scene it cannot be saved.

    def writer(self) -> Write:
        return bytes_writer(partial(writer.as_toml, self.lesson))

    def copy_writer(self) -> Write:
        """It may be unfinished, and so not yet a lesson file."""
        return bytes_writer(partial(msgspec.json.encode, self.lesson))

    def prepare_to_save(self) -> bool:
        writer.finished(self.lesson)
        return True


def read_own_lesson(path: Path) -> Lesson:
    lesson = read_lesson(path)
    lesson.require_answers()
    return lesson


def read_draft_copy(path: Path) -> LessonFile:
    try:
        return msgspec.json.decode(path.read_bytes(), type=LessonFile)
    except (OSError, msgspec.MsgspecError) as error:
        raise unreadable(path.name, error) from error


class Author(QObject):
    changed = Signal()  # other than by typing

    def __init__(self, files: FileCommands, guide: Guide) -> None:
        super().__init__(files)
        self._session, self.files, self._guide = files.session, files, guide
        self.draft = Draft()
        self.index = 0  # of the chosen scene
        self._typing_in: object = None  # All that is typed in one place is one step to undo.
        files.documents.add(self.draft)

    @property
    def step(self) -> Step | None:
        steps = self.draft.lesson.step
        return steps[self.index] if steps else None

    @property
    def scene(self) -> Workspace:
        """The chosen one, as it opens."""
        assert self.step is not None
        return opening_scene(self.step, Datasets(self.draft.lesson.data), language.current())

    def capture(self, over: bool = False, from_start: bool = False) -> None:
        """The scene on show, after the others; or over the chosen one, whose words stay."""
        session, file = self._session, self.draft.lesson
        problem = session.problem
        first = session.run.segments[0].inherited.with_terms(problem.terms)
        model = first if from_start else session.run.forked(session.step).model
        step, data = captured(problem, model, session.view)
        if session.pins:
            step = structs.replace(step, controls=step.controls | {"runs"})
        index = self.index if over else len(file.step)
        if over:
            old, view = file.step[index], step.view
            if old.task and "step" in old.task.goal:
                view = structs.replace(view, stop_at=old.view.stop_at)
            step = structs.replace(old, settings=step.settings, weights=step.weights, view=view)
        else:
            step = structs.replace(step, title=tr("Scene {number}").format(number=index + 1))
        file = writer.with_scene(file, index, step, data)
        writer.check_scenes(file)
        self._rearrange(file, index)

    def remark_on_capture(self) -> str:
        """What a scene does not hold, where the user might expect it to."""
        remarks = []
        if step := self._session.step:
            text = tr("It starts from the model of step {step:,}. Change… can start it untrained.")
            remarks.append(text.format(step=step))
        if self._session.pins:
            remarks.append(tr("Pinned runs are left out. Start the race again in the lesson."))
        return " ".join(remarks)

    def retype(self, file: LessonFile, place: object = "lesson") -> None:
        if file != self.draft.lesson:
            if place != self._typing_in:
                self._remember()
            self.draft.lesson, self._typing_in = file, place

    def rename(self, data: Data) -> None:
        """For all the scenes on these points."""
        file = self.draft.lesson
        name = file.step[self.index].data
        file = structs.replace(file, data=file.data | {name: data})
        datasets = Datasets(file.data)
        for step in (each for each in file.step if each.data == name):
            opening_scene(step, datasets)  # It refuses if a step asks for a column by its old name.
        self.retype(file, ("names", name))

    def retype_step(self, step: Step) -> None:
        steps = list(self.draft.lesson.step)
        steps[self.index] = step
        self.retype(structs.replace(self.draft.lesson, step=steps), self.index)

    def move(self, place: int) -> None:
        steps = list(self.draft.lesson.step)
        if place in range(len(steps)) and place != self.index:
            steps.insert(place, steps.pop(self.index))
            self._rearrange(writer.with_steps(self.draft.lesson, steps), place)

    def delete(self) -> None:
        steps = self.draft.lesson.step
        rest = [*steps[: self.index], *steps[self.index + 1 :]]
        self._rearrange(writer.with_steps(self.draft.lesson, rest), self.index)

    def undo(self) -> None:
        self._travel(self.draft.past, self.draft.undone)

    def redo(self) -> None:
        self._travel(self.draft.undone, self.draft.past)

    def try_out(self) -> None:
        lesson = replace(writer.finished(self.draft.lesson), key=TRIAL)
        self._guide.take_up(Sitting(lesson), self.index)

    def work_on_scene(self) -> None:
        """With every control, as the user's own work."""
        if self.step:
            self.files.opener.replace(Loaded(self.scene))

    def start_afresh(self, like: Lesson | None = None) -> Task:
        draft = Draft(writer.file_of(like) if like else None)
        draft.given_up = draft.state  # An unchanged copy holds nothing to lose.
        yield from self.files.leaving.settle(lambda: [self.draft])
        self._take(draft)

    def open(self, path: Path) -> Task:
        lesson, found = yield from self.files.opener.read_in_place_of(
            path, lambda _: read_own_lesson(path), lambda _: [self.draft]
        )
        draft = Draft(writer.file_of(lesson))
        draft.file = File(path.absolute(), found, draft.state)
        self._take(draft)
        self.files.recent.add(path)

    def restore(self, path: Path) -> Piece[Draft]:
        lesson = yield lambda _: read_draft_copy(path)
        yield from self.files.leaving.settle(lambda: [self.draft])
        self._take(Draft(lesson))
        return self.draft

    def _take(self, draft: Draft) -> None:
        self.files.documents.close(self.draft)
        self.files.documents.add(draft)
        self.draft = draft
        self._show(draft.lesson, 0)

    def _rearrange(self, file: LessonFile, index: int) -> None:
        self._remember()
        self._show(file, index)

    def _remember(self) -> None:
        self.draft.past.append((self.draft.lesson, self.index))
        self.draft.undone.clear()

    def _travel(
        self, source: list[tuple[LessonFile, int]], behind: list[tuple[LessonFile, int]]
    ) -> None:
        if source:
            behind.append((self.draft.lesson, self.index))
            self._show(*source.pop())

    def _show(self, file: LessonFile, index: int) -> None:
        self.index = max(min(index, len(file.step) - 1), 0)
        self.draft.lesson, self._typing_in = file, None
        self.changed.emit()
