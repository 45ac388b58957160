"""Small makers of widgets, so that each has a name, a tooltip and the same focus rules."""

import html
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from engine.messages import shortened
from gui.look import theme
from gui.look.icons import icon

W = TypeVar("W", bound=QWidget)


class Stretched(NamedTuple):
    """A part of a row or column that takes the spare room, or this share of it."""

    part: QWidget | QLayout
    share: int = 1


# A widget, a layout, a number of pixels, or None for stretch.
Part = QWidget | QLayout | Stretched | int | None


def named(widget: W, name: str, tip: str = "") -> W:
    """A click leaves the focus on the data, so that Space and the arrow keys keep working."""
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(plain_tip(tip) or name)
    if not isinstance(widget, QLineEdit):  # That needs the keys.
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def plain_tip(text: str) -> str:
    """For a tooltip, which wraps only as rich text, and would take a name's < for markup."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def literal(text: str) -> str:
    """For menus and buttons, where an ampersand would mark a shortcut."""
    return " ".join(text.split()).replace("&", "&&")


def label(text: str = "", tone: str = "", bold: bool = False, wrap: bool = False) -> QLabel:
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setFont(theme.font(bold=bold))
    result.setProperty("tone", tone)
    return result


class ShortLabel(QLabel):
    """Takes the room that is left, and ends in "…" if that is too little."""

    def __init__(self, text: str = "", tone: str = "", bold: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.whole_text = ""
        self.setFont(theme.font(bold=bold))
        self.setProperty("tone", tone)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.show_text(text)

    def show_text(self, text: str) -> None:
        if text != self.whole_text:
            self.whole_text = text
            self.setToolTip(plain_tip(text))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        text = shortened(self.whole_text, 200)
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))


def set_tone(widget: QWidget, tone: str) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().polish(widget)
        widget.update()


def say(place: QLabel, text: str, tone: str = "") -> None:
    """A label that takes no room while it has nothing to say. Without a tone it keeps its own."""
    place.setText(text)
    place.setVisible(bool(text))
    if tone:
        set_tone(place, tone)


class PushButton(QPushButton):
    def leaveEvent(self, event: QEvent) -> None:
        self.update()  # Qt does not while a menu is open, so the button would stay lit.


def button(
    text: str, clicked: Callable[[], object], tip: str = "", small: bool = False
) -> QPushButton:
    result = named(PushButton(text, autoDefault=False), text, tip)
    result.setProperty("small", small)
    result.clicked.connect(lambda: clicked())
    return result


def tool_button(action: QAction, with_text: bool = False, small: bool = False) -> QToolButton:
    result = _styled_button(
        action.iconText(), with_text, small, has_icon=not action.icon().isNull()
    )
    result.setDefaultAction(action)
    return result


def icon_button(name: str, tip: str, clicked: Callable[[], object]) -> QToolButton:
    result = _styled_button(tip, with_text=False, small=True)
    result.setIcon(icon(name))
    result.clicked.connect(lambda: clicked())
    return result


def menu_button(name: str, text: str, menu: QMenu, with_text: bool = True) -> QToolButton:
    result = _styled_button(text, with_text, small=not with_text)
    result.setText(text)
    result.setIcon(icon(name))
    result.setMenu(menu)
    result.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    result.setProperty("menu", with_text)
    # Qt never tells the button that the pointer left it for the menu, so it would stay lit.
    menu.aboutToShow.connect(lambda: result.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))
    return result


def fold_button(title: str) -> QToolButton:
    """A heading whose arrow shows whether it is unfolded."""
    result = named(_bare_button(), title)
    result.setObjectName("fold")
    result.setText(title)
    result.setCheckable(True)
    result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def show_arrow(is_open: bool) -> None:
        result.setIcon(icon("unfolded" if is_open else "folded", theme.current().muted))

    result.toggled.connect(show_arrow)
    show_arrow(False)
    return result


def add_entry(
    menu: QMenu, text: str, act: Callable[[], object], ticked: bool | None = None
) -> None:
    """`text` may be the user's own."""
    action = menu.addAction(literal(text))
    action.triggered.connect(lambda: act())
    action.setCheckable(ticked is not None)
    action.setChecked(bool(ticked))


def scrolling(menu: QMenu) -> QMenu:
    """For a menu that may list more than the screen has room for."""
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    return menu


def _bare_button() -> QToolButton:
    # Only so does it repaint when the pointer leaves it for an open menu.
    return QToolButton(autoRaise=True)


def _styled_button(name: str, with_text: bool, small: bool, has_icon: bool = True) -> QToolButton:
    result, style = named(_bare_button(), name), Qt.ToolButtonStyle
    result.setIconSize(QSize(1, 1) * theme.current().px(18))
    result.setProperty("small", small)
    result.setProperty("worded", with_text)
    result.setFont(theme.font(0.92 if small else 1.0))
    if with_text:
        result.setToolButtonStyle(
            style.ToolButtonTextBesideIcon if has_icon else style.ToolButtonTextOnly
        )
    return result


def check_box(text: str, clicked: Callable[[bool], object], tip: str = "") -> QCheckBox:
    result = named(QCheckBox(text), text, tip)
    result.clicked.connect(lambda: clicked(result.isChecked()))
    return result


class Choices(QComboBox):
    """Calls back only when the user chooses."""

    def __init__(
        self, name: str, options: Mapping[Any, str], chosen: Callable[[Any], object], tip: str = ""
    ) -> None:
        super().__init__()
        named(self, name, tip)
        self._options: list[tuple[Any, str]] = []
        self.set_options(options)
        self.setMaxVisibleItems(14)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(2)
        self.activated.connect(lambda index: chosen(self._options[index][0]))

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def set_options(self, options: Mapping[Any, str]) -> None:
        if list(options.items()) != self._options:
            self._options = list(options.items())
            self.clear()
            self.addItems(list(options.values()))

    def show_value(self, value: Any) -> None:
        values = [each for each, _ in self._options]
        index = values.index(value) if value in values else -1
        if index != self.currentIndex():
            self.setCurrentIndex(index)

    def closed_text(self, room: int) -> str:
        return self.fontMetrics().elidedText(self.currentText(), Qt.TextElideMode.ElideMiddle, room)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + theme.current().px(30))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long text in mid-letter."""
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        field = self.style().subControlRect(
            box, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        option.currentText = self.closed_text(field.width())
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the settings must not change them.


class Frame(QFrame):
    """The style sheet knows it by this name."""

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName(name)


def divider() -> QFrame:
    line = Frame("divider")
    line.setFixedSize(1, theme.current().px(22))
    return line


def row(
    *parts: Part, spacing: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)
) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, spacing, margins)


def column(
    *parts: Part, spacing: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)
) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, spacing, margins)


def holder(layout: QLayout, name: str = "") -> QFrame:
    frame = Frame(name)
    frame.setLayout(layout)
    return frame


def scroll_area(contents: QWidget, sideways: bool = True, name: str = "") -> QScrollArea:
    """With a name, Tab reaches it, so that the keys can scroll it."""
    area = QScrollArea(widgetResizable=True)
    area.setAccessibleName(name)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus if name else Qt.FocusPolicy.NoFocus)
    if not sideways:
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(contents)
    return area


def _box(
    direction: QBoxLayout.Direction,
    parts: tuple[Part, ...],
    spacing: int,
    margins: tuple[int, int, int, int],
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(spacing)
    box.setContentsMargins(*margins)
    for each in parts:
        part, share = each if isinstance(each, Stretched) else (each, 0)
        if isinstance(part, QWidget):
            box.addWidget(part, share)
        elif isinstance(part, QLayout):
            box.addLayout(part, share)
        elif part is None:
            box.addStretch(1)
        else:
            box.addSpacing(part)
    return box
