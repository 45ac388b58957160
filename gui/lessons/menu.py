"""The Lessons menu."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from engine.lessons import Lesson, built_in_lessons, read_lesson
from engine.lessons.text import in_language
from engine.messages import InputError, tr
from gui.controls.widgets import literal
from gui.files import prompts
from gui.look import language, theme
from gui.look.icons import icon

if TYPE_CHECKING:
    from gui.window import MainWindow


def fill_menu(menu: QMenu, window: "MainWindow") -> None:
    guide, lessons = window.guide, built_in_lessons()
    menu.clear()
    for lesson in lessons:
        done, count = len(guide.record.done(lesson)), len(lesson.steps)
        title = literal(in_language(lesson.title, language.current()))
        progress = f"\t{done}/{count}" if done else ""
        action = menu.addAction(f"&{lesson.number}  {title}{progress}", partial(guide.open, lesson))
        if done == count:
            action.setIcon(icon("check", theme.current().success))
    menu.addSeparator()
    menu.addAction(tr("Open a lesson file…"), partial(_open_file, window))
    if guide.attempt and guide.attempt.lesson not in lessons:
        lessons.append(guide.attempt.lesson)
    forget = menu.addAction(tr("Forget my progress"), partial(_forget, window, lessons))
    forget.setEnabled(any(map(guide.record.done, lessons)))
    menu.addAction(tr("Leave the lesson"), guide.leave).setEnabled(guide.attempt is not None)


def _open_file(window: "MainWindow") -> None:
    title, kind = tr("Open a Lesson"), tr("Lessons")
    if path := prompts.pick_file(window, title, window.files.folder, kind, "*.toml"):
        try:
            window.guide.open(read_lesson(path))
        except InputError as error:
            window.show_error(error)


def _forget(window: "MainWindow", lessons: list[Lesson]) -> None:
    for lesson in lessons:
        window.guide.record.forget(lesson)
    window.guide.restart()
