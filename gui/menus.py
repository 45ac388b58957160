"""The menu bar."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Protocol

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from engine.language import LANGUAGES
from engine.messages import tr
from gui.actions.session_actions import Key, make_action
from gui.desktop import StatedRoles, with_role
from gui.documents.commands import FileCommands
from gui.documents.recovery_copies import free_copies
from gui.documents.recovery_offer import RecoveryOffer, describe_copy
from gui.exporting.commands import Exports
from gui.layout.catalogue import panel_kinds
from gui.layout.workbench import Workbench
from gui.lessons.commands import TeachingCommands
from gui.look.appearance import Appearance
from gui.presenting.commands import Presenting
from gui.widgets.basic import literal

Entry = QAction | QMenu | None  # None is a separator
PAGE_LENGTH = 15


class Targets(Protocol):
    """What the menus act on. The window has it all."""

    workbench: Workbench
    files: FileCommands
    exports: Exports
    teaching: TeachingCommands
    presenting: Presenting
    appearance: Appearance

    def reset_preferences(self) -> None: ...
    def close(self) -> bool: ...


def build_menus(targets: Targets) -> QMenuBar:
    """The menus and their shortcuts belong to the workbench, and go when it does."""
    bar, bench = QMenuBar(), targets.workbench
    for menu in (
        _menu(bench, tr("&File"), _file(targets)),
        _menu(bench, tr("&Edit"), _edit(targets)),
        _menu(bench, tr("&Train"), _train(targets)),
        _menu(bench, tr("&View"), _view(targets)),
        _lessons(targets),
        _menu(bench, tr("&Help"), _help(targets)),
    ):
        StatedRoles(menu)
        bar.addMenu(menu)
    return bar


def _menu(parent: QWidget, title: str, entries: Iterable[Entry]) -> QMenu:
    menu = QMenu(title, parent)
    for entry in entries:
        if isinstance(entry, QMenu):
            menu.addMenu(entry)
        elif entry is None:
            menu.addSeparator()
        else:
            menu.addAction(entry)
    return menu


def _listing(parent: QWidget, title: str, add_items: Callable[[QMenu], None]) -> QMenu:
    """A menu that is filled each time it opens."""
    menu = QMenu(title, parent)

    def fill() -> None:
        menu.clear()
        for page in menu.findChildren(QMenu):
            page.deleteLater()
        add_items(menu)
        if menu.isEmpty():
            menu.addAction(tr("Nothing yet")).setEnabled(False)

    menu.aboutToShow.connect(fill)
    return menu


def _recent_files(files: FileCommands, parent: QWidget) -> QMenu:
    def add_items(menu: QMenu) -> None:
        for path in files.recent.files:
            menu.addAction(literal(str(path)), partial(files.open, path))

    return _listing(parent, tr("Open recent"), add_items)


def _recovery_copies(offer: RecoveryOffer, parent: QWidget) -> QMenu:
    def add_items(menu: QMenu) -> None:
        copies = free_copies()
        page = menu
        for index, copy in enumerate(copies):
            if index and index % PAGE_LENGTH == 0:
                page = page.addMenu(tr("Older"))
            page.addAction(literal(describe_copy(copy)), partial(offer.restore, copy))
        if copies:
            menu.addSeparator()
            menu.addAction(tr("Discard all…"), offer.discard_all)

    return _listing(parent, tr("Restore unsaved work"), add_items)


def _choice(
    parent: QWidget,
    title: str,
    options: Mapping[str, str],
    current: str,
    chosen: Callable[[str], None],
) -> QMenu:
    menu = QMenu(title, parent)
    group = QActionGroup(menu)
    for value, text in options.items():
        action = group.addAction(make_action(menu, text, partial(chosen, value), checkable=True))
        action.setChecked(value == current)
    return menu


def _file(targets: Targets) -> list[Entry]:
    files, exports, bench = targets.files, targets.exports, targets.workbench
    make, save = partial(make_action, bench), targets.teaching.save
    pictures = {"all": tr("All plots on show")}
    pictures |= {name: kind.title for name, kind in panel_kinds().items() if kind.is_picture}
    saves = [make(f"{title}…", partial(exports.picture, name)) for name, title in pictures.items()]
    copies = [make(title, partial(exports.copy_picture, name)) for name, title in pictures.items()]
    saves[0].setShortcut("Ctrl+E")
    copies[0].setShortcut("Ctrl+Shift+C")
    export: list[Entry] = [
        _menu(bench, tr("Picture (PNG, SVG)"), saves),
        _menu(bench, tr("Picture to the clipboard"), copies),
        make(tr("Animation (GIF)…"), exports.animation),
        None,
        make(tr("Points with predictions (CSV)…"), exports.points),
        make(tr("Weights and odds ratios (CSV)…"), exports.weights),
        make(tr("History (CSV)…"), exports.history),
        make(tr("NumPy script…"), exports.script),
    ]
    return [
        make(tr("New"), files.opener.new, Key.New),
        make(tr("Open…"), files.choose_and_open, Key.Open),
        _recent_files(files, bench),
        _recovery_copies(files.recovery_offer, bench),
        make(tr("Import a table…"), partial(files.choose_and_open, preview=True), "Ctrl+I"),
        make(tr("Predict for a table…"), exports.predict),
        bench.commands.examples,
        None,
        make(tr("Save"), save, Key.Save),
        make(tr("Save as…"), partial(save, choose_name=True), Key.SaveAs, "Ctrl+Shift+S"),
        _menu(bench, tr("Export"), export),
        None,
        with_role(QAction.MenuRole.QuitRole, make(tr("Quit"), targets.close, "Ctrl+Q", Key.Quit)),
    ]


def _edit(targets: Targets) -> list[Entry]:
    commands, make = targets.workbench.commands, partial(make_action, targets.workbench)
    return [
        *(commands.undo, commands.redo, None),
        make(tr("Paste a table"), targets.files.opener.paste, Key.Paste),
        commands.add_point,
        *(commands.clear, None, *commands.classes),
        *(commands.add_class, commands.remove_class, commands.swap_classes),
        *(None, *commands.tools.values()),
    ]


def _train(targets: Targets) -> list[Entry]:
    commands = targets.workbench.commands
    return [
        *(commands.play, commands.step, commands.back, commands.reset, None),
        *(commands.pin, commands.unpin, commands.races),
    ]


def _view(targets: Targets) -> list[Entry]:
    bench, appearance, session = targets.workbench, targets.appearance, targets.workbench.session
    make, commands = partial(make_action, bench), bench.commands
    tabs = {name: kind.title for name, kind in panel_kinds().items() if kind.is_tab}
    panels: list[Entry] = [
        make(title, partial(session.set_view, panel=name), f"Ctrl+{number}")
        for number, (name, title) in enumerate(tabs.items(), 1)
    ]
    panels += [None, make(tr("Hide this panel"), partial(session.set_view, panel=None), "Ctrl+0")]
    settings = make(tr("Settings column"), bench.toggle_sidebar, "F9", checkable=True)
    settings.setChecked(bench.shows_sidebar)
    presenter = make(tr("Presenter mode"), appearance.toggle_presenting, "F5", checkable=True)
    presenter.setChecked(appearance.presenting)
    themes = {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
    return [
        commands.fit,
        _menu(bench, tr("Panel"), panels),
        *(commands.four_views, commands.both_losses, settings, None),
        *(*commands.switches.values(), None),
        presenter,
        *(targets.presenting.enlarge, targets.presenting.text, targets.presenting.light, None),
        _choice(bench, tr("Theme"), themes, appearance.theme, appearance.set_theme),
        _choice(bench, "Language / 语言", LANGUAGES, appearance.language, appearance.set_language),
        make(tr("Reset layout and preferences"), targets.reset_preferences),
    ]


def _lessons(targets: Targets) -> QMenu:
    menu = targets.workbench.lessons_menu
    menu.setTitle(tr("&Lessons"))
    menu.aboutToShow.connect(partial(targets.teaching.fill_menu, menu))
    menu.addAction("…")  # macOS hides a menu that is empty.
    return menu


def _help(targets: Targets) -> list[Entry]:
    def show(page: str) -> None:
        from gui.help import show_help

        show_help(targets.workbench.window(), targets.appearance, page)

    make = partial(make_action, targets.workbench)
    return [
        make(tr("Formula sheet"), partial(show, "formulas"), "F1"),
        make(tr("Mouse and keys"), partial(show, "keys"), "Shift+F1"),
        with_role(QAction.MenuRole.AboutRole, make(tr("About Logit Lab"), partial(show, "about"))),
    ]
