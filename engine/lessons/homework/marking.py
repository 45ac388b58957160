"""Marking a folder of hand-ins, with a row for each."""

import os
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from engine.files.loading import HAND_IN_SUFFIX, SAVED_SUFFIX
from engine.files.spreadsheets import as_text
from engine.lessons.format.quantities import shown
from engine.lessons.format.reader import Lesson, parse_file
from engine.lessons.format.schema import LessonFile, Text
from engine.lessons.format.student_copy import for_students
from engine.lessons.format.text import in_language, is_plain
from engine.lessons.homework.hand_in import FORMAT, own_file, read_hand_in, resumed
from engine.lessons.homework.matching import asks_the_same, matching_steps, words
from engine.lessons.judging import code_tasks
from engine.lessons.judging.arithmetic import parse_answer
from engine.lessons.judging.attempt import Attempt
from engine.messages import InputError, Progress, no_progress, part_of, shortened, tr
from engine.runs.snapshot import take_snapshot

MOST_FILES = 5_000
MOST_ENTRIES = 200_000  # to look through
ARCHIVES = (".zip", ".rar", ".7z")
# What a spreadsheet would turn into a number, a date or a truth value, such as 007 or 1/2.
LIKE_A_VALUE = re.compile(r"[-+(]?[$¥€£]?\.?\d[\d\s.,:/%e+\-)]*|true|false", re.IGNORECASE)


@dataclass(frozen=True)
class TaskMark:
    """Of one task."""

    is_solved: bool = False
    tries: int = 0
    answer: str = ""  # the one that counts: the right one, or else the last; a goal's numbers
    prediction: str = ""


@dataclass(frozen=True)
class Row:
    file: str
    name: str = ""
    marks: tuple[TaskMark, ...] | None = None  # None for a file that could not be marked
    note: str = ""

    @property
    def solved(self) -> int:
        return sum(mark.is_solved for mark in self.marks or ())

    @property
    def solved_at_once(self) -> int:
        return sum(mark.is_solved and mark.tries <= 1 for mark in self.marks or ())


def tasks_of(lesson: Lesson) -> list[int]:
    return [index for index, step in enumerate(lesson.steps) if step.task]


def mark_folder(
    lesson: Lesson, folder: Path, language: str = "en", progress: Progress = no_progress
) -> list[Row]:
    if not tasks_of(lesson):
        raise InputError(tr("This lesson has no questions or tasks to mark."))
    lesson.require_answers()
    paths, rows = _hand_ins(folder, progress), []
    for done, path in enumerate(paths):
        progress(done / len(paths))
        row = _mark_file(lesson, path, language, part_of(progress, done, len(paths)))
        rows.append(replace(row, file=path.relative_to(folder).as_posix()))
    names = Counter(row.name.casefold() for row in rows if row.marks is not None)
    for index, row in enumerate(rows):
        if row.marks is not None and row.name and names[row.name.casefold()] > 1:
            note = row.note + " " + tr("Another hand-in has the same name.")
            rows[index] = replace(row, note=note.strip())
    return sorted(rows, key=lambda row: (row.marks is None, row.name.casefold(), row.file))


def table(lesson: Lesson, rows: list[Row], language: str = "en") -> list[list[str]]:
    """The header, then the rows, all safe for a spreadsheet."""
    header = [tr("name"), tr("file"), tr("solved"), tr("out of"), tr("at first try"), tr("note")]
    tasks = tasks_of(lesson)
    for index in tasks:
        step, number = lesson.steps[index], index + 1
        header += [f"{number}: {in_language(step.title, language)}"]
        header += [tr("{number}: tries").format(number=number)]
        header += [tr("{number}: answer").format(number=number)]
        if step.predict:
            header += [tr("{number}: prediction").format(number=number)]
    lines = [header]
    for row in rows:
        counts = [row.solved, len(tasks), row.solved_at_once]
        line = [
            _as_name(row.name),
            row.file,
            *(map(str, counts) if row.marks else [""] * 3),
            row.note,
        ]
        for index, mark in zip(tasks, row.marks or (), strict=False):
            line += [str(int(mark.is_solved)), str(mark.tries), mark.answer]
            if lesson.steps[index].predict:
                line += [_as_name(mark.prediction)]
        lines.append(line + [""] * (len(header) - len(line)))
    return [[as_text(_printable(cell)) for cell in line] for line in lines]


def summary(rows: list[Row]) -> str:
    failed = sum(row.marks is None for row in rows)
    text = tr("Hand-ins marked: {count}.").format(count=len(rows) - failed)
    if failed:
        text += " " + tr("Files that could not be marked: {count}.").format(count=failed)
    return text


def _as_name(text: str) -> str:
    return f"'{text}" if LIKE_A_VALUE.fullmatch(text) else text


def _printable(text: str) -> str:
    """A name may hold a terminal's control codes, and a file's name bytes that are no text."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", text).strip()


def _hand_ins(folder: Path, progress: Progress) -> list[Path]:
    """Also in subfolders, as course sites pack them. What was sent by mistake gets a row too."""
    if not os.path.isdir(folder):  # noqa: PTH112 (Path's raises on a name that is too long)
        raise InputError(tr("“{name}” is not a folder.").format(name=folder))
    found, seen = [], 0
    for parent, folders, names in os.walk(folder):
        progress(0.0)
        seen += len(folders) + len(names)
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in (name for name in names if not name.startswith(".")):
            path, lower = Path(parent, name), name.lower()
            is_named = HAND_IN_SUFFIX in lower or lower.endswith((SAVED_SUFFIX, *ARCHIVES))
            if is_named or _begins_as_a_hand_in(path):
                found.append(path)
        if len(found) > MOST_FILES or seen > MOST_ENTRIES:
            message = tr("“{name}” holds too many files. Choose the folder of one assignment.")
            raise InputError(message.format(name=folder))
    if not found:
        raise InputError(tr("“{name}” holds no .handin files.").format(name=folder))
    return found


def _begins_as_a_hand_in(path: Path) -> bool:
    """Course sites and chat programs rename files."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return f'"{FORMAT}"'.encode() in file.read(100)
    except OSError:
        return False


def _mark_file(lesson: Lesson, path: Path, language: str, progress: Progress) -> Row:
    name, suffix = "", path.suffix.lower()
    try:
        if suffix == SAVED_SUFFIX and not _begins_as_a_hand_in(path):
            raise InputError(tr("This is a saved scene, not a hand-in."))
        if suffix in ARCHIVES:
            raise InputError(tr("This is an archive. Unpack it into the folder."))
        hand_in = read_hand_in(path)
        name = shortened(_printable(hand_in.name), 200)
        note = _differences(own_file(hand_in), lesson)
        sitting = resumed(hand_in, lesson, language, progress)
    except InputError as error:
        return Row("", name, note=str(error))
    sitting.finish()
    attempts = sitting.attempts
    marks = tuple(_mark(attempts[n]) if n in attempts else TaskMark() for n in tasks_of(lesson))
    return Row("", name, marks, note)


def _differences(copy: LessonFile, lesson: Lesson) -> str:
    """The note on the student's copy. It is another lesson if title and most questions differ."""
    key, tasks = parse_file(lesson.source), tasks_of(lesson)
    if copy in (key, for_students(key)):
        return ""
    asked = {ours: copy.step[n] for n, ours in matching_steps(copy.step, key.step).items()}
    missing = [n for n in tasks if n not in asked]
    reworded = [n for n in tasks if n in asked and not asks_the_same(asked[n], key.step[n])]
    notes = []
    if words(copy.title) != words(key.title):
        title = shortened(words(copy.title), 80)
        if 2 * len(missing + reworded) >= len(tasks):
            raise InputError(tr("This is for another lesson: “{title}”.").format(title=title))
        notes.append(tr("Done under the title “{title}”.").format(title=title))
    for message, places in (
        (tr("This student's copy has other words in scene {scenes}."), reworded),
        (tr("This student's copy lacks scene {scenes}."), missing),
    ):
        if places:
            notes.append(message.format(scenes=", ".join(str(n + 1) for n in places)))
    return " ".join(notes) or tr("Done on another copy of the lesson.")


def _mark(attempt: Attempt) -> TaskMark:
    log, predicted = attempt.log, attempt.predicted
    prediction = _words(predicted.text, attempt) if predicted else ""
    return TaskMark(log.outcome == "solved", log.tries, _answer(attempt), prediction)


def _answer(attempt: Attempt) -> str:
    task, log, visits = attempt.task, attempt.log, attempt.history.visits
    if log.outcome == "shown":
        return tr("Shown")
    if task.code and log.checked:
        return code_tasks.shortfall(task, log.checked) or tr("Right outputs")
    if task.code:
        return tr("Never checked") if attempt.own_code else ""
    if attempt.chosen:
        choices = [task.choice[index] for index in attempt.chosen]
        choice = next((each for each in choices if each.right), choices[-1])
        return _as_name(_words(choice.text, attempt))
    if task.answer:
        values = map(parse_answer, (attempt.typed, *reversed(log.answers)))
        value = next((each for each in values if each is not None), None)
        # A spreadsheet would take "1/2" for a date.
        return _as_name(attempt.typed) if value is None else f"{value:.15g}"
    if attempt.success or visits:
        last = (each.run for each in reversed(visits) if each.try_number <= log.tries)
        snapshot = attempt.success or take_snapshot(next(last, visits[-1].run))
        parts = [f"{name} {shown(name, snapshot)}" for name in task.goal]
        return "; ".join(filter(None, (*parts, attempt.goal.foul(snapshot))))
    return ""


def _words(text: Text, attempt: Attempt) -> str:
    said = in_language(text, attempt.language)
    return said if is_plain(text) else said.replace("*", "")
