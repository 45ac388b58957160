"""The Lessons menu."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from engine.lessons import built_in_lessons, read_lesson
from engine.lessons.text import in_language
from engine.messages import InputError, tr
from gui.documents import prompts
from gui.lessons.player.guide import Guide
from gui.look import language, theme
from gui.look.icons import icon
from gui.notices import Notices
from gui.widgets.basic import literal


def fill_menu(menu: QMenu, guide: Guide, notices: Notices, folder: Path) -> None:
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
        tr("Open a lesson file…"),
        partial(_open_file, menu.parentWidget() or menu, guide, notices, folder),
    )
    if guide.attempt and guide.attempt.lesson not in lessons:
        lessons.append(guide.attempt.lesson)
    forget = menu.addAction(tr("Forget my progress"), partial(guide.forget, lessons))
    forget.setEnabled(any(map(guide.outcomes, lessons)))
    menu.addAction(tr("Leave the lesson"), guide.leave).setEnabled(guide.attempt is not None)


def _open_file(parent: QWidget, guide: Guide, notices: Notices, folder: Path) -> None:
    title, kind = tr("Open a Lesson"), tr("Lessons")
    if path := prompts.pick_file(parent, title, folder, kind, "*.toml"):
        try:
            guide.open(read_lesson(path))
        except InputError as error:
            notices.show_error(str(error))
