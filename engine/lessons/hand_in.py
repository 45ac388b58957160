"""A student's work on a lesson as one `.handin` file. See docs/teaching.md."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from engine.files import schema as saved
from engine.files.migration import migrated
from engine.files.opening import DAMAGE, unpacked
from engine.files.saving import packed
from engine.lessons.attempt import Attempt, Log, Outcome, Sitting
from engine.lessons.data import MOST_TABLE_POINTS
from engine.lessons.reader import Lesson, built_in_lessons, parse_lesson
from engine.lessons.rechecking import rechecked
from engine.lessons.schema import MOST_CHOICES, MOST_STEPS, Step
from engine.lessons.text import in_language
from engine.messages import InputError, Progress, no_progress, part_of, tr, unreadable
from engine.workspace import Workspace

VERSION = 1
MOST_BYTES = 50_000_000
LONGEST_NAME = 80
MOST_ANSWERS = 1_000
MOST_POINTS = 2 * MOST_TABLE_POINTS  # a student may add some
Place = Annotated[int, Meta(ge=0, lt=MOST_CHOICES)]


class HandInHeader(Struct):
    format: Literal["logitlab-handin"]
    version: Annotated[int, Meta(ge=1)]


class SavedAttempt(Struct, forbid_unknown_fields=True):
    step: Annotated[int, Meta(ge=1, le=MOST_STEPS)]
    was_shown: bool  # No verdict is stored, apart from this one against the student.
    prediction: Place | None
    answers: Annotated[
        tuple[Annotated[str, Meta(max_length=100)], ...], Meta(max_length=MOST_ANSWERS)
    ]
    choices: Annotated[tuple[Place, ...], Meta(max_length=MOST_ANSWERS)]
    tries: Annotated[int, Meta(ge=0, le=10**9)]
    used_hint: bool
    scene: msgspec.Raw  # as a `.logitlab` file; null for one that was not touched


class HandIn(HandInHeader, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=LONGEST_NAME)]
    title: Annotated[str, Meta(max_length=200)]
    outline: Annotated[str, Meta(max_length=64)]
    attempts: Annotated[list[SavedAttempt], Meta(max_length=MOST_STEPS)]
    lesson: str  # the lesson file, so that the hand-in alone is enough to go on


@dataclass(frozen=True)
class StepWork:
    """One step of a sitting at one moment, which another thread may read."""

    index: int
    log: Log
    scene: Workspace | None


def work_of(sitting: Sitting) -> list[StepWork]:
    """On the steps that ask something."""
    return [
        StepWork(index, attempt.log, None if _is_on_opening(attempt) else attempt.final_scene)
        for index, attempt in sorted(sitting.attempts.items())
        if (attempt.step.task or attempt.step.predict) and not attempt.is_untouched
    ]


def outline(lesson: Lesson) -> str:
    """Stands for the questions. It outlasts a corrected answer, note or reply."""

    def asked(step: Step) -> list[str]:
        task = step.task
        texts = [task.text, *(choice.text for choice in task.choice)] if task else []
        return [" ".join(in_language(text, "en").split()) for text in texts]

    parts = [in_language(lesson.title, "en"), *map(asked, lesson.steps)]
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:16]


def encoded(lesson: Lesson, name: str, work: list[StepWork]) -> bytes:
    title = in_language(lesson.title, "en")
    attempts = [_saved_attempt(each) for each in work]
    source = lesson.source.decode()
    content = msgspec.json.encode(
        HandIn("logitlab-handin", VERSION, name, title, outline(lesson), attempts, source)
    )
    if len(content) > MOST_BYTES:
        raise InputError(tr("This hand-in is too large. Start its longest runs again."))
    return content


def read_hand_in(path: Path) -> HandIn:
    try:
        if path.exists() and not path.is_file():
            raise OSError(0, tr("it is not an ordinary file"))
        if path.stat().st_size > MOST_BYTES:
            raise OSError(0, tr("it is larger than 50 MB"))
        content = path.read_bytes()
    except OSError as error:
        raise unreadable(path.name, error) from error
    return decoded(content)


def decoded(content: bytes) -> HandIn:
    try:
        version = msgspec.json.decode(content, type=HandInHeader).version
        if version <= VERSION:
            return msgspec.json.decode(content, type=HandIn)
    except DAMAGE as error:
        raise _damaged(error) from error
    message = tr("The hand-in is from a newer Logit Lab (format {version}). Update to open it.")
    raise InputError(message.format(version=version))


def own_lesson(hand_in: HandIn) -> Lesson:
    """The one that it carries. Marking never uses this."""
    source = hand_in.lesson.encode()
    built_in = (lesson for lesson in built_in_lessons() if lesson.source == source)
    try:
        return next(built_in, None) or parse_lesson(source)
    except InputError as error:
        raise _damaged(error) from error


def resumed(
    hand_in: HandIn, lesson: Lesson, language: str = "en", progress: Progress = no_progress
) -> Sitting:
    """With every answer and scene judged afresh against this lesson."""
    sitting = Sitting(lesson)
    try:
        if len({each.step for each in hand_in.attempts}) < len(hand_in.attempts):
            raise ValueError("a step occurs twice")
        for done, each in enumerate(hand_in.attempts):
            attempt = sitting.attempt(each.step - 1, language)
            scene = attempt.opening
            part = part_of(progress, done, len(hand_in.attempts))
            part(0)
            if kept := _scene(each.scene):
                scene = rechecked(kept, attempt, part)
            tries = max(each.tries, len(each.answers), len(each.choices))
            outcome: Outcome = "shown" if each.was_shown else "open"
            log = Log(outcome, each.prediction, each.answers, each.choices, tries, each.used_hint)
            attempt.resume(log, scene)
            if each.was_shown and not (attempt.success or attempt.task.goal):
                attempt.show()  # The log has none of the answers that were shown.
    except DAMAGE as error:
        raise _damaged(error) from error
    return sitting


def _is_on_opening(attempt: Attempt) -> bool:
    return attempt.final_scene.run is attempt.opening.run


def _saved_attempt(work: StepWork) -> SavedAttempt:
    log, scene = work.log, work.scene
    if scene and scene.cursor is not None:
        # What was judged is the step on show, and reading it back then needs no replay.
        scene = replace(scene, run=scene.run.forked(scene.cursor), cursor=None)
    half = MOST_ANSWERS // 2
    return SavedAttempt(
        work.index + 1,
        log.outcome == "shown",
        log.prediction,
        (*log.answers[:half], *log.answers[half:][-half:]),
        (*log.choices[:half], *log.choices[half:][-half:]),
        log.tries,
        log.used_hint,
        msgspec.Raw(msgspec.json.encode(scene and packed(scene))),
    )


def _scene(raw: msgspec.Raw) -> Workspace | None:
    parsed = msgspec.json.decode(raw)
    if parsed is None:
        return None
    version = msgspec.convert(parsed, saved.Header).version
    file = msgspec.convert(migrated(parsed, version), saved.SavedFile)
    if file.cursor is not None or any(each.size > MOST_POINTS for each in file.datasets):
        raise ValueError("a scene is not one that a lesson can have")
    return unpacked(file)


def _damaged(error: Exception) -> InputError:
    message = tr("The file is damaged, or is not a hand-in ({reason}).")
    return InputError(message.format(reason=str(error)[:200]))
