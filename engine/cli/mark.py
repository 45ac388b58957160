"""`logitlab mark`: a folder of hand-ins to a table of marks."""

from argparse import Namespace

from engine.cli.console import progress_line, remark, show_or_write
from engine.language import terminal_language
from engine.lessons import find_lesson
from engine.lessons.homework.marking import mark_folder, summary, table
from engine.messages import InputError, tr


def run_mark(options: Namespace) -> int:
    if options.output and options.output.suffix.lower() != ".csv":
        raise InputError(tr("The name of the marks' file must end in .csv."))
    lesson, language = find_lesson(options.lesson), options.lang or terminal_language()
    with progress_line(tr("marking")) as progress:
        rows = mark_folder(lesson, options.folder, language, progress)
    show_or_write(table(lesson, rows, language), options.output)
    remark(summary(rows))
    return 0
