"""Changing a lesson scene by scene, and writing it as an ordinary lesson file."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any

import msgspec
import tomli_w
from msgspec import structs

from engine.lessons.format.quantities import ALL_QUANTITIES
from engine.lessons.format.reader import Lesson, parse_lesson
from engine.lessons.format.scene import opening_scene
from engine.lessons.format.schema import MOST_STEPS, Data, LessonFile, Step, Text, Translations
from engine.lessons.format.tex import check_tex
from engine.lessons.format.text import PLACEHOLDER, in_language, is_plain
from engine.lessons.judging.goals import holds
from engine.messages import InputError, tr
from engine.runs.snapshot import take_snapshot

NO_MARGIN = 1e9  # In a draft it stands for one that is no number.
SHARES = ("accuracy", "holdout_accuracy", "recall", "precision")  # quantities from 0 to 1
UNNAMED_COLUMN = re.compile("x[₀-₉]+")  # of a table without a header


class Unfinished(InputError):
    def __init__(self, index: int, reason: str) -> None:
        super().__init__(tr("Scene {number}: {reason}").format(number=index + 1, reason=reason))
        self.index = index


def file_of(lesson: Lesson) -> LessonFile:
    return LessonFile(lesson.title, lesson.steps, dict(lesson.data.own), lesson.assignment)


def as_toml(file: LessonFile) -> bytes:
    return tomli_w.dumps(_tidy(file), multiline_strings=True).encode()


def finished(file: LessonFile) -> Lesson:
    """As the reader gives it back, so that nothing is saved which would not open."""
    if not file.step:
        raise InputError(tr("A lesson needs at least one scene."))
    if not in_language(file.title, "en"):
        raise InputError(tr("Give the lesson a title."))
    for index, step in enumerate(file.step):
        if reason := _what_is_missing(step):
            raise Unfinished(index, reason)
    lesson = parse_lesson(as_toml(file))
    for index, step in enumerate(lesson.steps):
        if reason := _what_spoils_goal(step, lesson):
            raise Unfinished(index, reason)
    return lesson


def with_scene(file: LessonFile, index: int, step: Step, data: Data) -> LessonFile:
    """In the place of that step, or after the last. Scenes on the same points share them."""
    if index >= MOST_STEPS:
        raise InputError(tr("A lesson may have {most} scenes.").format(most=MOST_STEPS))
    fresh = next(name for number in count(1) if (name := f"points-{number}") not in file.data)
    same = (name for name, known in file.data.items() if _is_same(data, known))
    name = next(same, fresh)
    if index < len(file.step) and data == _unnamed(data):
        data = _with_names_of(file.data.get(file.step[index].data), data)
    steps = [*file.step[:index], structs.replace(step, data=name), *file.step[index + 1 :]]
    return with_steps(structs.replace(file, data={name: data} | file.data), steps)


def with_steps(file: LessonFile, steps: Sequence[Step]) -> LessonFile:
    """Data that no step uses any longer goes too."""
    used = {step.data for step in steps}
    data = {name: each for name, each in file.data.items() if name in used}
    return structs.replace(file, step=list(steps), data=data)


def check_scenes(file: LessonFile) -> None:
    """That the reader takes the scenes and their size, whatever is still missing in the words."""
    steps = [Step("-", "", each.data, each.settings, each.weights, each.view) for each in file.step]
    finished(LessonFile("-", steps, file.data))


def reworded(old: Text, typed: str, language: str) -> Text:
    """What is typed stays as typed. Only a text that was written with markup keeps that meaning.

    The other language's words go, or part of a class would still be asked the old question.
    """
    if typed.strip() == in_language(old, language):
        return old
    if isinstance(old, Translations) and not is_plain(old):
        return Translations(**{language: typed})
    if isinstance(old, str) and _would_be_formatted(old):
        return typed
    return Translations(plain=typed) if _would_be_formatted(typed.strip()) else typed.strip()


def retitled(old: Text, typed: str, language: str) -> Text:
    """Titles have no markup."""
    return old if typed.strip() == in_language(old, language) else typed.strip()


def axis_names(data: Data, language: str, shown: Sequence[int] = (0, 1)) -> list[str]:
    """Of the columns on show. Empty for an example or a table in text, which name their own."""
    if data.columns:
        return [data.columns[index].name for index in shown if index < len(data.columns)]
    axes = [*data.axes, "", ""]
    return [] if data.table or data.example else [in_language(axes[n], language) for n in shown]


def class_names(data: Data, language: str) -> list[str]:
    return [in_language(name, language) for name in _classes(data)]


def _classes(data: Data) -> tuple[Text, ...]:
    return data.classes or ("",) * max([2, *(label + 1 for label in data.points)])


def renamed(
    data: Data,
    axes: Sequence[str],
    classes: Sequence[str],
    language: str,
    shown: Sequence[int] = (0, 1),
) -> Data:
    named = tuple(
        retitled(old, typed, language) for old, typed in zip(_classes(data), classes, strict=True)
    )
    data = structs.replace(data, classes=named if named != ("", "") else None)
    typed = dict(zip(shown, axes, strict=False))
    if data.columns:
        columns = [
            structs.replace(column, name=typed.get(index, column.name).strip())
            for index, column in enumerate(data.columns)
        ]
        return structs.replace(data, columns=columns)
    if data.table or data.example:
        return data
    names = [
        retitled(old, typed[index], language) if index in typed else old
        for index, old in enumerate([*data.axes, "", ""][:2])
    ]
    return structs.replace(data, axes=names)


def _what_is_missing(step: Step) -> str:
    """In the editor's words. The reader would speak of keys."""
    task = step.task
    if not in_language(step.title, "en"):
        return tr("it needs a title.")
    try:
        for tex in step.formulas:
            check_tex(tex)
    except InputError as error:
        return str(error)
    if task is None:
        return ""
    if not in_language(task.text, "en"):
        return tr("type the question.")
    if (
        task.answer
        and isinstance(task.answer.value, str)
        and task.answer.value not in ALL_QUANTITIES
    ):
        return tr("the right answer must be a number, from −1e9 to 1e9.")
    if task.answer and task.answer.within >= NO_MARGIN:
        return tr("“give or take” must be a number, such as 0.05.")
    if task.choice and (len(task.choice) < 2 or not any(each.right for each in task.choice)):
        return tr("type at least two choices, and mark the right one.")
    if not all(in_language(each.text, "en") for each in task.choice):
        return tr("a reply has no choice beside it.")
    for name, bounds in task.goal.items():
        if bounds.min is None and bounds.max is None:
            return tr("the goal and its steps must be numbers, from 0 to 1e9.")
        if name in SHARES and (bounds.min or 0) > 1:
            return tr("this goal cannot pass 100%. Type 90% or 0.9, not 90.")
    return ""


def _what_spoils_goal(step: Step, lesson: Lesson) -> str:
    if not (step.task and step.task.goal):
        return ""
    run = opening_scene(step, lesson.data).run
    is_held_out = run.problem.settings.holds_out or "holdout" in step.controls
    if not is_held_out and any(name.startswith("holdout_") for name in step.task.goal):
        return tr("this goal needs a hold-out set.")
    if holds(step.task.goal, take_snapshot(run)):
        return tr("its goal is met before the student does anything.")
    return ""


def _is_same(captured: Data, known: Data) -> bool:
    """Also after the editor has named points that came without names."""
    is_headerless = all(UNNAMED_COLUMN.fullmatch(column.name) for column in captured.columns)
    if is_headerless and not captured.drawn:
        captured = _unnamed(captured)
    return captured in (known, _unnamed(known))


def _unnamed(data: Data) -> Data:
    count, classes = len(data.columns), [""] * len(_classes(data))
    return renamed(data, [""] * count, classes, "en", range(count)) if count else data


def _with_names_of(old: Data | None, new: Data) -> Data:
    if old and old.drawn and new.drawn:
        count = len(_classes(new))
        classes = [*class_names(old, "en"), *[""] * count][:count]
        return renamed(new, axis_names(old, "en"), classes, "en")
    return new


def _would_be_formatted(words: str) -> bool:
    return "*" in words or "\n" in words or PLACEHOLDER.search(words) is not None


def _tidy(value: Any) -> Any:
    """Without what the reader fills in by itself. Sets are sorted, so that the bytes repeat."""
    if isinstance(value, msgspec.Struct):
        return {
            field.name: _tidy(getattr(value, field.name))
            for field in structs.fields(value)
            if field.required or getattr(value, field.name) != _default(field)
        }
    if isinstance(value, dict):
        return {key: _tidy(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_tidy(each) for each in value]
    return sorted(value) if isinstance(value, frozenset) else value


def _default(field: structs.FieldInfo) -> object:
    return field.default_factory() if field.default is msgspec.NODEFAULT else field.default
