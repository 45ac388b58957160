"""What is remembered between starts, apart from the work itself."""

from PySide6.QtCore import QByteArray, QSettings

from gui.paths import user_folder


class Preferences:
    """Typed access to one INI file. A value of the wrong kind reads as its default."""

    def __init__(self) -> None:
        self._file = QSettings(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        value = self._file.value(key)
        return value if isinstance(value, str) else default

    def texts(self, key: str) -> list[str]:
        value = self._file.value(key)
        values = value if isinstance(value, list) else [value]
        return [each for each in values if isinstance(each, str) and each]

    def layout(self, key: str) -> QByteArray:
        value = self._file.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def set(self, key: str, value: str | list[str] | QByteArray) -> None:
        self._file.setValue(key, value)
        self._file.sync()

    @property
    def statistics(self) -> bool:
        """Whether the Weights panel shows them for new work."""
        return self.text("look/statistics") == "shown"

    @statistics.setter
    def statistics(self, shown: bool) -> None:
        self.set("look/statistics", "shown" if shown else "hidden")

    @property
    def new_work(self) -> dict[str, object]:
        """The options of the view that it begins with."""
        return {"statistics": self.statistics, "show_optimum": "near"}

    def reset(self) -> None:
        """Recent files and lesson progress are the user's record, and stay."""
        self._file.remove("look")
        self._file.remove("layout")
        self._file.sync()
