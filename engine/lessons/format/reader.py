"""Finding lessons, and refusing a bad file with one message that names the place."""

import hashlib
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

import msgspec

from engine import RESOURCES
from engine.lessons.format.data import Datasets
from engine.lessons.format.lists import TWO_CLASS_LISTS
from engine.lessons.format.quantities import OF_TWO_CLASSES, check_quantity
from engine.lessons.format.scene import demonstrated, opening_scene, view_of, with_settings
from engine.lessons.format.schema import (
    Answer,
    Choice,
    Condition,
    LessonFile,
    Step,
    StepSettings,
    StepView,
    Task,
    Text,
    Translations,
    WrongNumber,
)
from engine.lessons.format.student_copy import for_students
from engine.lessons.format.tex import check_tex
from engine.lessons.format.text import check_placeholders, in_language, placeholders
from engine.messages import InputError, not_one_of, tr
from engine.workspace import Workspace

Part = TypeVar("Part")

FOLDER = RESOURCES / "lessons"
MOST_BYTES = 1_000_000
# The time that tomllib takes over a dotted key grows with the square of its length.
ENDLESS_KEY = re.compile(
    r"""^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){40}""", re.M
)
LONGEST_TITLE = 80
# Data built for checking is never shown: a table's names would be in the language of the moment.
NO_LANGUAGE = ""
# The kinds of task, each with the keys that only it may have.
KEYS_BY_KIND = {
    "goal": ("show", "note", "ending"),
    "answer": ("wrong",),
    "choice": (),
    "code": ("starter",),
}
UNKNOWN_KEY = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
KNOWN_KEYS = {"settings": StepSettings.__struct_fields__, "view": StepView.__struct_fields__}


@dataclass(frozen=True, eq=False)
class Lesson:
    title: Text
    steps: list[Step]
    data: Datasets
    key: str  # what its progress is kept under
    assignment: bool
    source: bytes  # the file
    number: int | None = None  # of a built-in lesson
    for_students: bool = False

    def require_answers(self) -> None:
        if self.for_students:
            message = tr("This is the copy for students, which has no answers. Use your own file.")
            raise InputError(message)


def find_lesson(text: str) -> Lesson:
    """By a built-in lesson's number, or a file's path."""
    if not re.fullmatch(r"[-+]?\d*", text.strip()):
        return read_lesson(Path(text))
    for number, path in _built_in_files().items():
        if text.strip().lstrip("0") == str(number):
            return _built_in(number, path)
    message = tr("There is no lesson “{name}”. Choose from 1 to {last}, or name a lesson file.")
    raise InputError(message.format(name=text[:40], last=max(_built_in_files())))


def built_in_lessons() -> list[Lesson]:
    return [_built_in(number, path) for number, path in _built_in_files().items()]


def read_lesson(path: Path) -> Lesson:
    try:
        if path.exists() and not path.is_file():
            raise OSError(0, tr("it is not an ordinary file"))
        with path.open("rb") as file:
            return parse_lesson(file.read(MOST_BYTES + 1))
    except (OSError, InputError) as error:
        reason = f"{error.strerror}." if isinstance(error, OSError) else error
        message = tr("Could not open the lesson “{name}”: {reason}")
        raise InputError(message.format(name=path.name or path, reason=reason)) from error


@lru_cache(maxsize=4)  # A class's hand-ins all carry the same few.
def parse_file(content: bytes) -> LessonFile:
    """Only its shape is checked."""
    with _place(""):
        return msgspec.convert(_parse_toml(content), LessonFile)


def as_part(given: object, kind: type[Part], place: str) -> Part:
    """The app's values as a part of a lesson, refused as they would be in a file."""
    with _place(place):
        return msgspec.convert(msgspec.to_builtins(given, enc_hook=float), kind)


def parse_lesson(content: bytes) -> Lesson:
    file = parse_file(content)
    with _place("title"):
        _check_title(file.title)
    data = Datasets(file.data)
    for name in file.data:
        with _place(f"data.{name[:40]}"):
            data.problem(name, NO_LANGUAGE)
    # Not the lesson's own, which would keep the app's words in the language of this moment.
    in_chinese = Datasets(file.data)
    for number, step in enumerate(file.step, 1):
        _check_step(step, data, f"step {number}", NO_LANGUAGE)
        if not file.for_students:
            _check_answers(step, f"step {number}")
        if step.data in file.data and file.data[step.data].names:
            _check_step(step, in_chinese, f"step {number}", "zh")  # where a column has another name
    key = hashlib.sha256(content).hexdigest()[:16]
    if file.for_students and file != for_students(file):
        raise InputError(tr("A copy for students is an assignment, and has no answers or replies."))
    return Lesson(
        file.title, file.step, data, key, file.assignment, content, None, file.for_students
    )


def _built_in_files() -> dict[int, Path]:
    return dict(sorted((int(path.name.split("-")[0]), path) for path in FOLDER.glob("[0-9]*.toml")))


@cache
def _built_in(number: int, path: Path) -> Lesson:
    return replace(read_lesson(path), key=path.stem, number=number)


def _parse_toml(content: bytes) -> dict[str, object]:
    if len(content) > MOST_BYTES:
        raise InputError(tr("The limit is {most:,} bytes.").format(most=MOST_BYTES))
    try:
        text = content.decode("utf-8-sig")
        if ENDLESS_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except UnicodeDecodeError as error:
        raise InputError(tr("The file must be text in UTF-8.")) from error
    except RecursionError as error:
        raise InputError(tr("The file is nested too deeply.")) from error
    except ValueError as error:
        message = tr("This is not valid TOML: {reason}.")
        raise InputError(message.format(reason=str(error)[:200])) from error


@contextmanager
def _place(place: str) -> Iterator[None]:
    """Puts the place before a refusal. msgspec counts from 0, and people from 1."""
    try:
        yield
    except msgspec.ValidationError as error:
        reason, _, path = str(error).partition(" - at `$")
        path = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path.rstrip("`"))
        where = re.sub(r"(?<=\d)\.", ", ", place + path).lstrip(".")
        unknown, known = UNKNOWN_KEY.fullmatch(reason), KNOWN_KEYS.get(path.rpartition(".")[2])
        said = not_one_of(unknown[1][:40], known) if unknown and known else f"{reason[:200]}."
        raise InputError(f"{where}: {said}".removeprefix(": ")) from error
    except InputError as error:
        raise InputError(f"{place}: {error}".removeprefix(": ")) from error


def _check_title(title: Text) -> None:
    if not all(0 < len(in_language(title, each)) <= LONGEST_TITLE for each in ("en", "zh")):
        message = tr("A title needs from 1 to {most} characters.")
        raise InputError(message.format(most=LONGEST_TITLE))


def _check_words(place: str, *texts: Text) -> None:
    with _place(place):
        for text in texts:
            check_placeholders(text)


def _check_step(step: Step, data: Datasets, place: str, language: str) -> None:
    with _place(f"{place}, title"):
        _check_title(step.title)
    for name, text in (("text", step.text), ("code", step.code), ("live", step.live)):
        _check_words(f"{place}, {name}", text)
    for number, tex in enumerate(step.formulas, 1):
        with _place(f"{place}, formulas {number}"):
            check_tex(tex)
    with _place(f"{place}, data"):
        problem = data.problem(step.data, language)
    with _place(f"{place}, settings"):
        with_settings(problem, step.settings)
    with _place(f"{place}, view"):
        view_of(step.view, problem)
    with _place(f"{place}, weights"):
        scene = opening_scene(step, data, language)
    with _place(place):
        _check_classes(step, scene.run.problem.class_count)
    if step.predict:
        _check_words(f"{place}, predict", step.predict.text)
        _check_choices(step.predict.choice, f"{place}, predict")
    if step.task:
        _check_task(step.task, scene, f"{place}, task")


def _check_classes(step: Step, count: int) -> None:
    for name in _names_in(step):
        if count > 2 and name in OF_TWO_CLASSES | TWO_CLASS_LISTS:
            message = tr("“{name}” needs two classes, and this scene has {count}.")
            raise InputError(message.format(name=name, count=count))


def _names_in(part: object) -> Iterator[str]:
    """The quantities and lists that any part of a step shows or asks for."""
    if isinstance(part, Answer | WrongNumber) and isinstance(part.value, str):
        yield part.value
    if isinstance(part, str | Translations):
        yield from placeholders(part)
    elif isinstance(part, dict):  # a condition
        yield from part
    elif isinstance(part, list):
        for each in part:
            yield from _names_in(each)
    elif isinstance(part, msgspec.Struct):
        for key, each in msgspec.structs.asdict(part).items():
            if key not in ("title", "formulas", "starter", "settings", "view"):
                yield from _names_in(each)


def _check_answers(step: Step, place: str) -> None:
    """That each question has one."""
    task = step.task
    for key, asking in (
        ("predict", step.predict),
        ("task", task if task and task.choice else None),
    ):
        if asking and (len(asking.choice) < 2 or not any(each.right for each in asking.choice)):
            with _place(f"{place}, {key}"):
                raise InputError(tr("A question needs at least two choices, and a right one."))
    if task is None:
        return
    kinds = [kind for kind in KEYS_BY_KIND if getattr(task, kind)]
    with _place(f"{place}, task"):
        if len(kinds) != 1:
            raise InputError(tr("A task needs exactly one of a goal, an answer, choices and code."))
        for kind, keys in KEYS_BY_KIND.items():
            for key in keys:
                if getattr(task, key) and kind not in kinds:
                    raise InputError(tr("“{key}” needs “{kind}”.").format(key=key, kind=kind))
    if task.answer:
        _check_value(task.answer.value, f"{place}, task.answer")


def _check_choices(choices: list[Choice], place: str) -> None:
    for number, choice in enumerate(choices, 1):
        _check_words(f"{place}.choice {number}", choice.text, choice.reply)


def _check_task(task: Task, scene: Workspace, place: str) -> None:
    _check_words(place, task.text, task.done, task.hint, task.answer.hint if task.answer else "")
    _check_condition(task.goal, f"{place}.goal")
    for key, notes in (("note", task.note), ("ending", task.ending)):
        for number, note in enumerate(notes, 1):
            _check_condition(note.when, f"{place}.{key} {number}")
            _check_words(f"{place}.{key} {number}", note.text)
    for number, wrong in enumerate(task.wrong, 1):
        _check_value(wrong.value, f"{place}.wrong {number}")
        _check_words(f"{place}.wrong {number}", wrong.reply)
    if task.choice:
        _check_choices(task.choice, place)
    if task.show:
        with _place(f"{place}.show"):
            demonstrated(scene, task.show)


def _check_value(value: float | str, place: str) -> None:
    if isinstance(value, str):
        with _place(place):
            check_quantity(value)


def _check_condition(condition: Condition, place: str) -> None:
    with _place(place):
        for name, bounds in condition.items():
            check_quantity(name)
            limits = [each for each in (bounds.min, bounds.max) if each is not None]
            if not limits or limits != sorted(limits):
                message = tr("“{name}” needs a min, a max, or both with min at most max.")
                raise InputError(message.format(name=name))
