"""The Lessons menu."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from engine.lessons import built_in_lessons
from engine.lessons.format.text import in_language
from engine.messages import tr
from gui.documents import prompts
from gui.documents.commands import FileCommands
from gui.lessons.player.guide import Guide
from gui.look import language, theme
from gui.look.icons import icon
from gui.widgets.basic import literal


def fill_menu(menu: QMenu, guide: Guide, files: FileCommands) -> None:
    lessons = built_in_lessons()
    menu.clear()
    for lesson in lessons:
        done, count = list(guide.outcomes(lesson).values()).count("solved"), len(lesson.steps)
        title = literal(in_language(lesson.title, language.current()))
        progress = f"  ({done}/{count})" if done else ""
        number = str(lesson.number)
        key = "&" if len(number) == 1 else ""
        action = menu.addAction(f"{key}{number}  {title}{progress}", partial(guide.open, lesson))
        if done == count:
            action.setIcon(icon("check", theme.current().success))
    menu.addSeparator()
    menu.addAction(
        tr("Open a lesson file…"), partial(_open_file, menu.parentWidget() or menu, files)
    )
    if guide.attempt and guide.attempt.lesson not in lessons:
        lessons.append(guide.attempt.lesson)
    forget = menu.addAction(tr("Forget my progress"), partial(guide.forget, lessons))
    forget.setEnabled(any(map(guide.outcomes, lessons)))
    menu.addAction(tr("Leave the lesson"), guide.leave).setEnabled(guide.attempt is not None)


def _open_file(parent: QWidget, files: FileCommands) -> None:
    if path := prompts.lesson_to_open(parent, files.folder):
        files.open(path)
