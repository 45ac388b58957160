"""Marking a folder of hand-ins, with a row for each."""

import os
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from engine.files.loading import HAND_IN_SUFFIX, SAVED_SUFFIX
from engine.files.spreadsheets import as_text
from engine.lessons import answers
from engine.lessons.attempt import Attempt
from engine.lessons.hand_in import outline, read_hand_in, resumed
from engine.lessons.quantities import shown
from engine.lessons.reader import Lesson
from engine.lessons.schema import Text
from engine.lessons.text import in_language, is_plain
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
            if HAND_IN_SUFFIX in name.lower() or name.lower().endswith((SAVED_SUFFIX, *ARCHIVES)):
                found.append(Path(parent, name))
        if len(found) > MOST_FILES or seen > MOST_ENTRIES:
            message = tr("“{name}” holds too many files. Choose the folder of one assignment.")
            raise InputError(message.format(name=folder))
    if not found:
        raise InputError(tr("“{name}” holds no .handin files.").format(name=folder))
    return found


def _mark_file(lesson: Lesson, path: Path, language: str, progress: Progress) -> Row:
    name = ""
    try:
        if path.suffix.lower() == SAVED_SUFFIX:
            raise InputError(tr("This is a saved scene, not a hand-in."))
        if path.suffix.lower() in ARCHIVES:
            raise InputError(tr("This is an archive. Unpack it into the folder."))
        hand_in = read_hand_in(path)
        name = shortened(_printable(hand_in.name), 200)
        if hand_in.outline != outline(lesson):
            message = tr("This is for another lesson: “{title}”.")
            if hand_in.title == in_language(lesson.title, "en"):
                message = tr("This is for a version of “{title}” with other questions.")
            raise InputError(message.format(title=shortened(hand_in.title, 80)))
        attempts = resumed(hand_in, lesson, language, progress).attempts
    except InputError as error:
        return Row("", name, note=str(error))
    marks = tuple(_mark(attempts[n]) if n in attempts else TaskMark() for n in tasks_of(lesson))
    is_same = hand_in.lesson.split() == lesson.source.decode().split()
    return Row("", name, marks, "" if is_same else tr("Done on another copy of the lesson."))


def _mark(attempt: Attempt) -> TaskMark:
    """Tries count up to the first right one, which a corrected lesson may have changed."""
    task, log, answer, tries = attempt.task, attempt.log, "", attempt.log.tries
    if log.outcome == "shown":
        answer = tr("Shown")
    elif attempt.chosen:
        right = [index for index in attempt.chosen if task.choice[index].right]
        choice = right[0] if right else attempt.chosen[-1]
        answer = _as_name(_words(task.choice[choice].text, attempt))
        tries = attempt.chosen.index(choice) + 1 if right else tries
    elif task.answer and (value := answers.parse_answer(attempt.typed)) is not None:
        answer = f"{value:.15g}"  # A spreadsheet would take "1/2" for a date.
        if attempt.success:
            given = (answers.is_right(task, each, attempt.success) for each in log.answers)
            tries = [*given].index(True) + 1
    elif task.goal and attempt.final_scene.run is not attempt.opening.run:
        snapshot = attempt.success or take_snapshot(attempt.scene.run)
        answer = "; ".join(f"{name} {shown(name, snapshot)}" for name in task.goal)
        tries = max(tries, 1) if attempt.success else tries + 1  # with the one that was left
    prediction = _words(attempt.predicted.text, attempt) if attempt.predicted else ""
    return TaskMark(log.outcome == "solved", tries, answer, prediction)


def _words(text: Text, attempt: Attempt) -> str:
    words = in_language(text, attempt.language)
    return words if is_plain(text) else words.replace("*", "")
