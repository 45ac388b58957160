"""Everything that the mouse and the keys do."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from engine.messages import tr
from gui.actions.session_actions import Key, Keys
from gui.help.cards import card, in_columns
from gui.layout.catalogue import panel_kinds
from gui.widgets.basic import label

Group = tuple[str, list[tuple[str, str]]]  # a title, and (gesture, effect) pairs


def _keys(*keys: Keys) -> str:
    """As this platform writes them."""
    return " / ".join(
        QKeySequence(k).toString(QKeySequence.SequenceFormat.NativeText) for k in keys
    )


def _with(modifiers: str, gesture: str) -> str:
    return _keys(f"{modifiers}+X").removesuffix("X") + gesture


def groups() -> list[list[Group]]:
    """A list for each column."""
    arrows, drag = tr("arrows"), tr("drag")
    tabs = sum(kind.is_tab for kind in panel_kinds().values())
    mouse = [
        (tr("Click"), tr("Add a point of the chosen class")),
        (tr("Right-click"), tr("Add a point of the other class")),
        (tr("Drag"), tr("Move a point or the boundary")),
        (_with("Shift", tr("click")), tr("Remove a point")),
        (tr("Wheel or pinch"), tr("Zoom")),
        (_with("Ctrl", drag), tr("Pan; so does the middle button")),
    ]
    crosshair = [
        (_with("Shift", arrows), tr("Move the crosshair")),
        (_keys("Enter"), tr("Add a point there")),
        (_keys("Shift+Enter"), tr("Add a point of the other class")),
        (_keys("N", "Shift+N"), tr("Next or previous point")),
        (_with("Ctrl+Shift", arrows), tr("Move that point")),
        (_keys("Del"), tr("Remove that point")),
        ("+ / −", tr("Zoom")),
        (_with("Ctrl", arrows), tr("Pan")),
    ]
    panels = [
        (tr("Landscape"), tr("Click or drag to set the weights")),
        (tr("Surface"), tr("Drag or use the arrows to turn it")),
        (tr("Points"), tr("S sorts; {keys} copies").format(keys=_keys(Key.Copy))),
        (_keys("Tab"), tr("Go to the next control")),
    ]
    training = [
        (_keys("Space"), tr("Start or pause training")),
        ("← / →", tr("One step back or forward")),
        ("R", tr("Go back to step 0")),
        ("K", tr("Pin this run")),
        ("G", tr("Show the optimum")),
    ]
    editing = [
        ("0 … 9", tr("Choose the class")),
        ("P / B / E", tr("Point, brush or eraser")),
        ("Q", tr("Predict a new case")),
        ("A", tr("Type a point's coordinates")),
        (_keys(Key.Undo), tr("Undo")),
        (_keys("Ctrl+Shift+Z"), tr("Redo")),
        (_keys(Key.Paste), tr("Paste a table")),
        (_keys("Ctrl+Del"), tr("Clear all points")),
    ]
    lessons = [
        (_keys("PgDown"), tr("Next")),
        (_keys("PgUp"), tr("Back")),
        ("D", tr("Show me")),
        (_keys("Ctrl+L"), tr("Add this scene to a lesson")),
        (_keys("Ctrl+Shift+L"), tr("Lesson editor")),
    ]
    presenting = [
        ("F5", tr("Presenter mode")),
        ("M / " + tr("Double-click"), tr("Fill the window with one panel")),
        ("T", tr("Hide or show the lesson text")),
        ("O", tr("Spotlight")),
        (_keys("Esc"), tr("Leave the spotlight, panel or mode")),
    ]
    view = [
        ("F", tr("Fit view")),
        ("Z", tr("Every point at its z")),
        (_keys("U", "Shift+U"), tr("95% band, resampled fits")),
        ("L", tr("Log scale")),
        ("V", tr("Four views")),
        (_keys("Ctrl+1") + f" … {tabs}", tr("Choose the panel")),
        (_keys("Ctrl+0"), tr("Hide this panel")),
        ("F9", tr("Settings column")),
        ("F1", tr("Formula sheet")),
        (_keys("Shift+F1"), tr("Mouse and keys")),
    ]
    files = [
        (_keys(Key.New), tr("New")),
        (_keys(Key.Open), tr("Open")),
        (_keys("Ctrl+I"), tr("Import a table")),
        (_keys(Key.Save), tr("Save")),
        (_keys("Ctrl+Shift+S"), tr("Save as")),
        (_keys("Ctrl+E"), tr("Export a picture")),
        (_keys("Ctrl+Shift+C"), tr("Copy a picture")),
        (_keys("Ctrl+Q"), tr("Quit")),
    ]
    code = [
        (_keys("Ctrl+Return"), tr("Check your code")),
        (_keys("Tab", "Shift+Tab"), tr("Indent more or less")),
        (_keys("Esc"), tr("Leave the editor")),
    ]
    return [
        [
            (tr("Mouse on the data"), mouse),
            (tr("Keyboard on the data"), crosshair),
            (tr("Editing"), editing),
        ],
        [
            (tr("Training"), training),
            (tr("Other panels"), panels),
            (tr("Lessons"), lessons),
            (tr("Presenting"), presenting),
        ],
        [(tr("Views"), view), (tr("Files"), files), (tr("Code"), code)],
    ]


def keys_page() -> QBoxLayout:
    return in_columns(*(_column(column) for column in groups()))


def _column(column: list[Group]) -> list[QWidget]:
    measure = label(bold=True).fontMetrics().horizontalAdvance
    widest = max(measure(gesture) for _, rows in column for gesture, _ in rows)
    cards = []
    for title, rows in column:
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(5)
        grid.setColumnMinimumWidth(0, widest + 2)
        grid.setColumnStretch(1, 1)
        for index, (gesture, effect) in enumerate(rows):
            grid.addWidget(label(gesture, bold=True), index, 0, Qt.AlignmentFlag.AlignLeft)
            grid.addWidget(label(effect), index, 1)
        cards.append(card(title, grid))
    return cards
