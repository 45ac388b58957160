"""The two palettes, and the one in use."""

import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cache
from string import Template

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPalette
from PySide6.QtWidgets import QApplication

from engine import RESOURCES

PRESENTER_SCALE = 1.3


@dataclass(frozen=True)
class Theme:
    window: str
    card: str
    border: str
    hover: str
    grid: str
    text: str
    muted: str
    faint: str  # disabled controls and lines, never text that must be read
    accent: str  # a fill under white text
    link: str  # the accent as text or a line
    chosen: str
    success: str
    success_fill: str
    warning: str
    warning_fill: str
    error: str
    # Chosen to stay apart under simulated protanopia, deuteranopia and tritanopia; the first most.
    classes: tuple[str, ...]
    pins: tuple[str, ...]
    valley: str
    peak: str
    slopes: tuple[str, str]  # of the surface, from its foot to its top
    scale: float = 1.0

    def px(self, size: float) -> int:
        return round(size * self.scale)

    @property
    def weight(self) -> float:
        """How much heavier lines and marks are drawn."""
        return self.scale * self.scale


LIGHT = Theme(
    window="#f1f3f6",
    card="#ffffff",
    border="#d6dbe3",
    hover="#e6eaf0",
    grid="#edf0f4",
    text="#1b2433",
    muted="#556072",
    faint="#a3acba",
    accent="#5145cd",
    link="#5145cd",
    chosen="#e4e2fb",
    success="#12683f",
    success_fill="#e0f4e8",
    warning="#7d4a00",
    warning_fill="#fdf0d3",
    error="#b8233a",
    classes=(
        *("#1769c4", "#d95f02", "#065231", "#83166b", "#a27df8", "#1ba2b0"),
        *("#645706", "#522c02", "#31363c", "#9d5b65", "#839b67", "#6d6a8f"),
    ),
    pins=("#0d8a80", "#c2368f", "#8a7400", "#667085", "#3f8a1f", "#9a4fd1", "#9c5230", "#0b86ad"),
    valley="#fdfdff",
    peak="#a9a5e6",
    slopes=("#f1f0ff", "#9891f2"),
)
DARK = Theme(
    window="#12161d",
    card="#1b212b",
    border="#333c4b",
    hover="#2a3240",
    grid="#252d39",
    text="#e9edf3",
    muted="#a5afbf",
    faint="#5c6779",
    accent="#6257e0",
    link="#b0a9ff",
    chosen="#332f66",
    success="#74dba4",
    success_fill="#173527",
    warning="#f7cb73",
    warning_fill="#3a2e14",
    error="#ff8f9c",
    classes=(
        *("#5aa9f7", "#ffa24a", "#36ebbf", "#ef4aa7", "#7f64e4", "#258a92"),
        *("#fbe97c", "#b89b81", "#e3e7fa", "#a86569", "#618913", "#b5c4f0"),
    ),
    pins=("#3fd0c2", "#f783c6", "#d9c84a", "#aab3c2", "#8fd968", "#d09bff", "#dba083", "#62d0f5"),
    valley="#191d2b",
    peak="#5b56a8",
    slopes=("#36346b", "#8a83e6"),
)

_current = LIGHT


def current() -> Theme:
    return _current


def colour(name: str, alpha: float = 1.0) -> QColor:
    result = QColor(name)
    result.setAlphaF(alpha)
    return result


@cache
def _system_font() -> QFont:
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    if sys.platform == "win32":
        # On an English Windows, Qt would piece Chinese together from Japanese and Korean fonts.
        system.setFamilies([*system.families(), "Microsoft YaHei UI"])
    return system


def font(size: float = 1.0, bold: bool = False) -> QFont:
    return _font(size * _current.scale, bold)


def widest(texts: Iterable[str], size: float) -> float:
    return max(map(QFontMetricsF(font(size)).horizontalAdvance, texts))


def code_font() -> QFont:
    result = QFont(["Consolas", "Menlo", "DejaVu Sans Mono"])
    result.setStyleHint(QFont.StyleHint.Monospace)
    result.setPixelSize(_current.px(13))
    return result


@cache
def _font(size: float, bold: bool) -> QFont:
    result = QFont(_system_font())
    result.setPixelSize(round(13 * size))
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    result.setFeature(QFont.Tag("tnum"), 1)  # Digits of equal width keep live numbers still.
    return result


def apply(app: QApplication, dark: bool, presenting: bool = False) -> None:
    """Qt's own colour schemes do nothing on bare X11, so both palettes are set by hand."""
    global _current
    theme = replace(DARK if dark else LIGHT, scale=PRESENTER_SCALE if presenting else 1.0)
    if theme == _current and app.styleSheet():
        return
    _current = theme
    role, palette = QPalette.ColorRole, QPalette(QColor(theme.card), QColor(theme.window))
    for roles, name in (
        ((role.Base, role.ToolTipBase), theme.card),
        ((role.AlternateBase,), theme.window),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.text),
        ((role.PlaceholderText,), theme.muted),
        ((role.Highlight, role.Accent), theme.accent),
        ((role.HighlightedText,), "#ffffff"),
        ((role.Link,), theme.link),
    ):
        for each in roles:
            palette.setColor(each, QColor(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    app.setPalette(palette)
    app.setFont(font())


def apply_style_sheet(app: QApplication) -> None:
    """Call after building widgets: under a sheet, each move to a new parent styles them again."""
    theme = _current
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    icons = (RESOURCES / "icons").as_posix()
    sizes = {"box": theme.px(15), "type": theme.px(13), "small_type": theme.px(11)}
    text = sheet.substitute(asdict(theme), icons=icons, **sizes)
    if text != app.styleSheet():
        app.setStyleSheet(text)
