"""The main window: it owns the long-lived objects and joins them up."""

import traceback
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFocusEvent
from PySide6.QtWidgets import QMainWindow

from engine.files.loading import CODE_SUFFIXES
from engine.messages import InputError, tr
from gui.documents.commands import FileCommands
from gui.exporting.commands import Exports
from gui.layout.keys import KeyClaims
from gui.layout.placement import take_default_place, take_place
from gui.layout.workbench import Workbench
from gui.lessons.commands import TeachingCommands
from gui.lessons.player.guide import Guide
from gui.long_tasks import Task
from gui.look import theme
from gui.look.appearance import Appearance
from gui.look.icons import app_icon
from gui.menus import build_menus
from gui.notices import Notices
from gui.presenting.commands import Presenting
from gui.state.driver import Driver
from gui.state.preferences import Preferences
from gui.state.session import Session


class MainWindow(QMainWindow):
    def __init__(self, language: str | None = None) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.appearance = Appearance(self.preferences, self, language)
        self.session = Session(parent=self)
        self.session.set_view(**self.preferences.new_work)
        self.driver = Driver(self.session, self)
        self.notices = Notices(self)
        self.files = FileCommands(self, self.session, self.notices, self.preferences)
        self.exports = Exports(self.files)
        self.guide = Guide(self, self.driver, self.files.documents, self.preferences)
        self.files.opener.about_to_replace.connect(self.guide.leave)
        self.teaching = TeachingCommands(self.files, self.guide)
        self.presenting = Presenting(self, self.guide, self.appearance, self.notices)
        self.files.opener.others |= dict.fromkeys(CODE_SUFFIXES, self._show_code)
        self._keys = KeyClaims(self)
        self._is_full_to_present = False
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        # Without a minimum of its own, the layout would push a small screen out of full screen.
        self.setMinimumSize(780, 540)
        self._build()
        self.session.replaced.connect(lambda _: self.notices.clear_messages())
        self.session.edited.connect(self.notices.clear_errors)
        self.session.started.connect(self.notices.clear_errors)
        self.driver.frame.connect(self._refresh)
        # Queued, because the menu that asks for the change is among the things rebuilt.
        self.appearance.changed.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)
        for source in (self.driver, self.files.tasks, self.files.recovery.tasks):
            source.failed.connect(self.show_error)

    def show_in_place(self) -> None:
        take_place(self, self.preferences.layout("layout/window"))
        self.show()

    def show_error(self, error: BaseException) -> None:
        text = str(error)
        if not isinstance(error, InputError):
            traceback.print_exception(error)
            self.session.pause()
            text = tr("Something went wrong, but your work is safe: {error}").format(
                error=f"{type(error).__name__}: {error}"
            )
        self.notices.show_error(text)

    def reset_preferences(self) -> None:
        self.preferences.reset()
        self.session.set_view(statistics=self.preferences.statistics)
        self.workbench.forget_layout()
        self.showNormal()
        take_default_place(self)
        self.appearance.reset()

    def keep_now(self) -> None:
        """The last act of a process that is told to end."""
        self.files.tasks.stop()
        self.guide.keep_code()
        self.files.recovery.keep_now()

    def shut_down(self) -> None:
        """Every way out ends here: Qt aborts if a thread outlives its QThread."""
        self.guide.keep_code()
        for driver in self.findChildren(Driver):  # The lesson editor's preview has one too.
            driver.stop()
        self.files.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self.files.leaving.may_quit():
            self.workbench.remember_layout(self.preferences)
            if not self.appearance.presenting:
                self.preferences.set("layout/window", self.saveGeometry())
            self.shut_down()
            event.accept()

    def focusInEvent(self, event: QFocusEvent) -> None:
        # A focus proxy would do this too, but would make Tab skip the toolbar.
        self.workbench.data_plot.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if len(urls) == 1 and urls[0].isLocalFile():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open(Path(event.mimeData().urls()[0].toLocalFile()))

    def _show_code(self, path: Path) -> Task:
        """Opening a file runs none of it."""
        from engine.code.source import read_source
        from gui.panels.code.runner import Runner

        source = yield lambda _: read_source(path)
        Runner.of(self.session, self.driver.analyses).show_file(path, source)
        self.session.set_view(panel="code")

    def _build(self) -> None:
        with self.appearance.applied():
            self.setFont(theme.font())  # Until there is a style sheet, children inherit it.
            self.workbench = Workbench(
                self.session, self.driver.analyses, self.notices, self.files.opener.load_example
            )
            self.workbench.recall_layout(self.preferences)
            self.setCentralWidget(self.workbench)
        self.workbench.sidebar.holdout.table_wanted.connect(self.files.choose_test_table)
        self.teaching.attach(self.workbench)
        self.presenting.attach(self.workbench)
        self.setMenuBar(build_menus(self))
        self.menuBar().setHidden(self.appearance.presenting)
        if self.appearance.presenting or self.menuBar().isNativeMenuBar():
            self.workbench.status.take_in(self.workbench.notice_bar)
        else:
            self.workbench.notice_bar.stand_beside(self.menuBar())
        self.guide.attach(self.workbench)
        self.workbench.data_plot.setFocus()
        self._refresh()

    def _rebuild(self) -> None:
        """A new theme, language or size of type gets new widgets around the same session."""
        self.workbench.remember_layout(self.preferences)
        self._build()
        self._follow_presenting()
        self.driver.touch()

    def _follow_presenting(self) -> None:
        """Leaves alone a full screen that the user chose, as with a Mac's green button."""
        full = Qt.WindowState.WindowFullScreen
        if self.appearance.presenting and not self.isFullScreen():
            self._is_full_to_present = True
            self.setWindowState(self.windowState() | full)
        elif not self.appearance.presenting and self._is_full_to_present:
            self._is_full_to_present = False
            self.setWindowState(self.windowState() & ~full)

    def _refresh(self) -> None:
        document = self.teaching.document
        name, is_unsaved = document.name, document.is_unsaved
        # Qt would take "[*]" in a file's name for the place of the modified mark.
        title = f"{name.replace('[*]', '[*][*]')}[*] – Logit Lab"
        if title != self.windowTitle():
            self.setWindowTitle(title)
        if is_unsaved != self.isWindowModified():
            self.setWindowModified(is_unsaved)
        self.presenting.refresh()
        self.workbench.refresh()
        self.guide.refresh()
