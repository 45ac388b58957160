"""The user's choice of theme, language and presenter mode."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from engine.language import LANGUAGES
from gui.look import language, theme
from gui.state.preferences import Preferences


class Appearance(QObject):
    changed = Signal()

    def __init__(
        self, preferences: Preferences, parent: QObject, asked_language: str | None = None
    ) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._asked_language = asked_language
        self.presenting = False
        QApplication.styleHints().colorSchemeChanged.connect(self.changed)

    @property
    def theme(self) -> str:
        """One of light, dark and system."""
        chosen = self._preferences.text("look/theme")
        return chosen if chosen in ("light", "dark") else "system"

    @property
    def language(self) -> str:
        chosen = self._asked_language or self._preferences.text("look/language")
        return chosen if chosen in LANGUAGES else language.system_language()

    def set_theme(self, name: str) -> None:
        self._preferences.set("look/theme", name)
        self.changed.emit()

    def set_language(self, name: str) -> None:
        self._asked_language = None
        self._preferences.set("look/language", name)
        self.changed.emit()

    def toggle_presenting(self) -> None:
        self.presenting = not self.presenting
        self.changed.emit()

    def reset(self) -> None:
        """After the preferences have been reset."""
        self.presenting = False
        self.changed.emit()

    @contextmanager
    def applied(self) -> Iterator[None]:
        """Around the building of widgets."""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        language.apply(self.language)
        theme.apply(
            app, system_is_dark if self.theme == "system" else self.theme == "dark", self.presenting
        )
        yield
        theme.apply_style_sheet(app)
