"""What a scene's axes and classes are called."""

from collections.abc import Callable
from itertools import zip_longest

from PySide6.QtWidgets import QWidget

from engine.analysis.viewing.slices import Slice
from engine.lessons.authoring.writer import axis_names, class_names, renamed
from engine.lessons.format.data import LONGEST_NAME
from engine.lessons.format.schema import Data
from engine.limits import MAX_CLASSES
from engine.messages import tr
from engine.problem.dataset import Names
from engine.wording.names import class_name
from gui.look import language
from gui.widgets.basic import holder, label, row
from gui.widgets.form_fields import field


class NamesForm(QWidget):
    def __init__(self, changed: Callable[[Data], object]) -> None:
        super().__init__()
        self._changed = changed
        self._given = Data()
        self._shown: list[int] = []  # the columns on the axes
        self.axes = [field(name, self._edit, LONGEST_NAME) for name in ("x₁", "x₂")]
        unnamed = Names(classes=("",) * MAX_CLASSES)
        self.classes = [
            field(class_name(unnamed, label), self._edit, LONGEST_NAME)
            for label in range(MAX_CLASSES)
        ]
        self._axes = holder(row(label(tr("Axes"), bold=True), *self.axes, 6))
        self.setLayout(row(self._axes, label(tr("Classes"), bold=True), *self.classes))

    def show_data(self, data: Data | None, view: Slice) -> None:
        """None is an example's data, which has its own names."""
        self.setVisible(data is not None)
        self._given, lang = data or Data(), language.current()
        self._shown = [feature.column for feature in view.shown or view.terms.features][:2]
        axes = axis_names(self._given, lang, self._shown)
        self._axes.setVisible(bool(axes))
        for fields, names in ((self.axes, axes), (self.classes, class_names(self._given, lang))):
            for each, name in zip_longest(fields, names):
                each.setVisible(name is not None)
                each.setText(name or "")

    def _edit(self) -> None:
        axes, classes = ([each.text() for each in part] for part in (self.axes, self.classes))
        del classes[len(class_names(self._given, "")) :]
        self._changed(renamed(self._given, axes, classes, language.current(), self._shown))
