"""A student's work on a lesson as one `.handin` file. See docs/teaching.md."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, structs

from engine.files import schema as saved
from engine.files.migration import migrated
from engine.files.opening import DAMAGE, unpacked
from engine.files.saving import packed
from engine.lessons.format.data import MOST_TABLE_POINTS
from engine.lessons.format.reader import Lesson, built_in_lessons, parse_file, parse_lesson
from engine.lessons.format.schema import MOST_CHOICES, MOST_STEPS, LessonFile, Step
from engine.lessons.format.text import in_language
from engine.lessons.homework.matching import matching_choices, matching_steps
from engine.lessons.homework.rechecking import rechecked
from engine.lessons.judging.attempt import Attempt
from engine.lessons.judging.code_tasks import Checked, Code
from engine.lessons.judging.history import Visit
from engine.lessons.judging.sitting import Sitting
from engine.lessons.judging.work import Log, StepWork
from engine.messages import InputError, Progress, no_progress, part_of, tr, unreadable
from engine.runs.comparing import Pin
from engine.runs.run import Run
from engine.runs.trace import Trace
from engine.workspace import Workspace

T = TypeVar("T")
FORMAT = "logitlab-handin"
VERSION = 2
MOST_BYTES = 50_000_000
LONGEST_NAME = 80
MOST_KEPT = 1_000  # of a step's answers, choices or visits
MOST_POINTS = 2 * MOST_TABLE_POINTS  # a student may add some
Place = Annotated[int, Meta(ge=0, lt=MOST_CHOICES)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
TryNumber = Annotated[int, Meta(ge=1, le=10**9)]
Typed = Annotated[str, Meta(max_length=100)]
NULL = msgspec.Raw(b"null")


class HandInHeader(Struct):
    format: Literal["logitlab-handin"]
    version: Annotated[int, Meta(ge=1)]


class SavedRuns(saved.SavedFile):
    """A scene whose pins are the runs, so that they share their points and are migrated as one."""

    pins: Annotated[list[saved.SavedPin], Meta(max_length=MOST_KEPT + 1)]


class SavedVisit(Struct, forbid_unknown_fields=True):
    run: Count
    try_number: TryNumber
    first_segment: Count


class SavedAttempt(Struct, forbid_unknown_fields=True):
    step: Annotated[int, Meta(ge=1, le=MOST_STEPS)]
    was_shown: bool  # No verdict is stored, apart from this one against the student.
    prediction: Place | None
    answers: Annotated[tuple[Typed, ...], Meta(max_length=MOST_KEPT)]
    choices: Annotated[tuple[Place, ...], Meta(max_length=MOST_KEPT)]
    tries: Count
    used_hint: bool
    scene: msgspec.Raw  # as a `.logitlab` file; null for one that was not touched
    # Version 1 has none of these.
    unchecked: Typed = ""
    try_number: TryNumber = 1
    runs: msgspec.Raw = NULL
    answered_on: tuple[Count | None, ...] = ()
    visits: Annotated[tuple[SavedVisit, ...], Meta(max_length=MOST_KEPT)] = ()
    proof: SavedVisit | None = None
    code: Code | None = None
    checked: Checked | None = None


class HandIn(HandInHeader, forbid_unknown_fields=True, omit_defaults=True):
    name: Annotated[str, Meta(max_length=LONGEST_NAME)]
    title: Annotated[str, Meta(max_length=200)]
    attempts: Annotated[list[SavedAttempt], Meta(max_length=MOST_STEPS)]
    lesson: str  # the lesson file, so that the hand-in alone is enough to go on
    outline: Annotated[str, Meta(max_length=64)] = ""  # version 1's hash of the questions


def work_of(sitting: Sitting) -> list[StepWork]:
    """On the steps that ask something."""
    return [
        attempt.work
        for _, attempt in sorted(sitting.attempts.items())
        if (attempt.step.task or attempt.step.predict) and not attempt.is_untouched
    ]


def encoded(lesson: Lesson, name: str, work: list[StepWork]) -> bytes:
    title = in_language(lesson.title, "en")
    attempts = [_saved_attempt(each) for each in work]
    content = msgspec.json.encode(
        HandIn("logitlab-handin", VERSION, name, title, attempts, lesson.source.decode())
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
    with _refusing_damage():
        version = msgspec.json.decode(content, type=HandInHeader).version
        if version <= VERSION:
            return msgspec.json.decode(content, type=HandIn)
    message = tr("The hand-in is from a newer Logit Lab (format {version}). Update to open it.")
    raise InputError(message.format(version=version))


def own_lesson(hand_in: HandIn) -> Lesson:
    """The one that it carries. Marking never uses this."""
    source = hand_in.lesson.encode()
    built_in = (lesson for lesson in built_in_lessons() if lesson.source == source)
    with _refusing_damage():
        return next(built_in, None) or parse_lesson(source)


def own_file(hand_in: HandIn) -> LessonFile:
    """What the student was asked."""
    with _refusing_damage():
        return parse_file(hand_in.lesson.encode())


def resumed(
    hand_in: HandIn, lesson: Lesson, language: str = "en", progress: Progress = no_progress
) -> Sitting:
    """With all the work judged afresh against this lesson, which may be worded otherwise."""
    sitting, asked = Sitting(lesson), own_file(hand_in).step
    places = matching_steps(asked, lesson.steps)
    with _refusing_damage():
        if len({each.step for each in hand_in.attempts}) < len(hand_in.attempts):
            raise ValueError("a step occurs twice")
        for done, each in enumerate(hand_in.attempts):
            part, step = part_of(progress, done, len(hand_in.attempts)), asked[each.step - 1]
            part(0)
            if each.step - 1 in places:
                attempt = sitting.attempt(places[each.step - 1], language)
                work = _work(_with_choices_of(attempt, each, step), attempt)
                attempt.resume(
                    _from_version_1(work, attempt) if hand_in.version < 2 else work, part
                )
    return sitting


def _saved_attempt(work: StepWork) -> SavedAttempt:
    log, scene = work.log, work.scene
    if scene and scene.cursor is not None:
        # Reading the step on show back then needs no replay.
        scene = replace(scene, run=scene.run.forked(scene.cursor), cursor=None)
    runs: dict[Run, int] = {}

    def number(run: Run) -> int:
        return runs.setdefault(run, len(runs))

    def visit(each: Visit) -> SavedVisit:
        return SavedVisit(number(each.run), each.try_number, each.first_segment)

    answered_on = tuple(number(run) if run else None for run in _ends(work.answered_on))
    visits, proof = tuple(map(visit, _ends(work.visits))), visit(work.proof) if work.proof else None
    # A cost curve is most of a run's bytes, and judges nothing.
    shown = work.proof and work.proof.run
    pins = tuple(Pin(run if run is shown else replace(run, trace=Trace.empty()), 0) for run in runs)
    holder = Workspace(Run.start(pins[0].run.problem), pins=pins) if pins else None
    return SavedAttempt(
        work.index + 1,
        log.outcome == "shown",
        log.prediction,
        _ends(log.answers),
        _ends(log.choices),
        log.tries,
        log.used_hint,
        _raw(scene and replace(scene, code=None)),
        work.unchecked,
        work.try_number,
        _raw(holder),
        answered_on,
        visits,
        proof,
        work.code,
        log.checked,
    )


def _ends(items: Sequence[T]) -> tuple[T, ...]:
    half = MOST_KEPT // 2
    return (*items[:half], *items[half:][-half:])


def _raw(scene: Workspace | None) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(scene and packed(scene)))


def _with_choices_of(attempt: Attempt, kept: SavedAttempt, asked: Step) -> SavedAttempt:
    """Numbered as the attempt's lesson has them. One that it no longer has is dropped."""
    places = matching_choices(asked.task.choice if asked.task else [], attempt.task.choice)
    choices = tuple(places[each] for each in kept.choices if each in places)
    theirs, ours = (step.predict.choice if step.predict else [] for step in (asked, attempt.step))
    guess = kept.prediction
    guess = None if guess is None else matching_choices(theirs, ours).get(guess)
    return structs.replace(kept, choices=choices, prediction=guess)


def _work(kept: SavedAttempt, attempt: Attempt) -> StepWork:
    def checked(run: Run) -> Run:
        return rechecked(run, needs_recent_costs="rises" in attempt.task.goal)

    def visit(each: SavedVisit) -> Visit:
        return Visit(runs[each.run], each.try_number, each.first_segment)

    scene, holder = _scene(kept.scene, saved.SavedFile), _scene(kept.runs, SavedRuns)
    runs = [checked(pin.run).without_arrays() for pin in holder.pins] if holder else []
    tries = max(kept.tries, len(kept.answers), len(kept.choices))
    log = msgspec.convert(kept, Log, from_attributes=True)
    return StepWork(
        attempt.index,
        structs.replace(log, outcome="shown" if kept.was_shown else "open", tries=tries),
        scene and replace(scene, run=checked(scene.run)),
        kept.unchecked,
        tuple(None if each is None else runs[each] for each in kept.answered_on),
        tuple(map(visit, kept.visits)),
        kept.try_number,
        visit(kept.proof) if kept.proof else None,
        kept.code,
    )


def _from_version_1(work: StepWork, attempt: Attempt) -> StepWork:
    """It has one scene, and did not count a goal's last try unless that met it."""
    log, run = work.log, work.scene.run if work.scene else None
    work = replace(work, answered_on=(run,) * len(log.answers))
    if not run or attempt.task.kind != "goal" or log.outcome == "shown":
        return replace(work, try_number=log.tries + 1)
    tries = max(log.tries, 1) if attempt.goal.is_met(run) else log.tries + 1
    log = structs.replace(log, tries=tries)
    return replace(work, log=log, visits=(Visit(run, tries),), try_number=tries)


def _scene(raw: msgspec.Raw, kind: type[saved.SavedFile]) -> Workspace | None:
    parsed = msgspec.json.decode(raw)
    if parsed is None:
        return None
    version = msgspec.convert(parsed, saved.Header).version
    file = msgspec.convert(migrated(parsed, version), kind)
    if file.cursor is not None or any(each.size > MOST_POINTS for each in file.datasets):
        raise ValueError("a scene is not one that a lesson can have")
    return unpacked(file)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        message = tr("The file is damaged, or is not a hand-in ({reason}).")
        raise InputError(message.format(reason=str(error)[:200])) from error
