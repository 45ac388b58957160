"""What the user has in hand. None of it is part of the work, or is undone."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, Signal

Tool = Literal["point", "brush", "erase", "predict"]


class Choice(NamedTuple):
    tool: Tool
    classes: list[int]
    is_predicting: bool


class Pointer(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tool: Tool = "point"
        self.class_count = 2
        self._classes = [0, 1]  # the latest to be chosen first
        self._hovered: int | None = None
        self._is_predicting = False
        self._is_dragging_model = False
        self._is_placing_probe = False
        self.reads_off = True  # z and P where it points, unless that would answer a question

    @property
    def tool(self) -> Tool:
        return self._tool

    @property
    def chosen_class(self) -> int:
        return self.class_for(is_other=False)

    def class_for(self, is_other: bool) -> int:
        """The other class, which a right-click adds, is the one that was chosen before."""
        return [label for label in self._classes if label < self.class_count][is_other]

    @property
    def hovered(self) -> int | None:
        """The lasting row of the point that lights up."""
        return self._hovered

    @property
    def is_predicting(self) -> bool:
        """Whether the user chose Predict. A table opens with that tool, unasked."""
        return self._is_predicting and self._tool == "predict"

    @property
    def is_dragging_model(self) -> bool:
        """Training waits meanwhile."""
        return self._is_dragging_model

    @property
    def is_placing_probe(self) -> bool:
        """The plot must keep its size meanwhile."""
        return self._is_placing_probe

    @property
    def choice(self) -> Choice:
        return Choice(self._tool, self._classes, self._is_predicting)

    def restore(self, choice: Choice) -> None:
        """Unlike `choose`, it does not count as asking for the tool."""
        self._tool, self._classes, self._is_predicting = choice
        self.changed.emit()

    def choose(self, tool: Tool | None = None, label: int | None = None) -> None:
        """Choosing a class alone means adding points of it."""
        if label is not None:
            self._classes = list(dict.fromkeys([int(label), *self._classes]))
            if self._tool in ("erase", "predict"):
                self._tool = "point"
        self._tool = tool or self._tool
        self._is_predicting = tool == "predict"
        self.changed.emit()

    def suit(self, is_table: bool) -> None:
        """For other work. On a table a stray click must not add a false case."""
        if is_table or self._tool == "predict":
            self._tool, self._is_predicting = "predict" if is_table else "point", False
            self.changed.emit()

    def hold_probe(self, is_held: bool) -> None:
        self._is_placing_probe = is_held
        self.changed.emit()

    def hover(self, row: int | None) -> None:
        if row != self._hovered:
            self._hovered = row
            self.changed.emit()

    def grab_model(self) -> None:
        self._is_dragging_model = True

    def release_model(self) -> None:
        self._is_dragging_model = False
        self.changed.emit()
