"""Marking a class's hand-ins, against only parsing their JSON."""

import json
import tempfile
from pathlib import Path

from engine.files.spreadsheets import write_rows
from engine.lessons import find_lesson
from engine.lessons.homework import marking
from tests.benchmarks.timing import best_seconds
from tests.engine.lessons.classroom import handed_in
from tests.engine.lessons.student import Student


def measure():
    for number in (6, 10):  # Training on a few points, and a table of 4,526 rows.
        lesson = find_lesson(str(number))
        steps = range(1, len(lesson.steps) + 1)
        students = [Student(lesson, step).change(lam=0.01).play(300) for step in steps]
        for count in (60, 600):
            ours, parsing, size = marked(lesson, students, count)
            name = f"{count} hand-ins of lesson {number}, {len(steps)} scenes and {size:,} KB each"
            figures = f"{ours:.2f} s, {1000 * ours / count:.1f} ms each (parsing {parsing:.2f} s)"
            yield name, figures, "5 s" if count == 60 else "50 s"


def marked(lesson, students, count):
    with tempfile.TemporaryDirectory() as name:
        paths = [Path(name, f"{n}.handin") for n in range(count)]
        for path in paths:
            path.write_bytes(handed_in(f"Student {path.stem}", *students))

        def mark():
            rows = marking.mark_folder(lesson, Path(name))
            assert all(row.marks for row in rows)
            write_rows(Path(name, "marks.csv"), marking.table(lesson, rows))

        def parse():
            for path in paths:
                json.loads(path.read_bytes())

        return *best_seconds([mark, parse], rounds=2), paths[0].stat().st_size // 1000
