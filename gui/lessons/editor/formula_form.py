"""A scene's formulas, typeset as they are typed."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from engine.lessons.format.schema import LONGEST_FORMULA, MOST_FORMULAS
from engine.lessons.format.tex import check_tex
from engine.messages import InputError, tr
from gui.widgets.basic import column, label, row, say
from gui.widgets.form_fields import field
from gui.widgets.formulas import TypesetFormulas

EXAMPLE = r"\frac{1}{1 + e^{-z}}"


class FormulaForm(QWidget):
    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self._changed = changed
        first = tr("A formula in TeX, such as {example}").format(example=EXAMPLE)
        hints = [first] + [tr("Another formula (optional)")] * (MOST_FORMULAS - 1)
        self.fields = [field(hint, self._edit, LONGEST_FORMULA) for hint in hints]
        self.typeset, self.trouble = TypesetFormulas(), label(tone="error", wrap=True)
        self.setLayout(column(*self.fields, row(8, self.typeset, None), self.trouble, spacing=4))

    @property
    def formulas(self) -> list[str]:
        return [each.text() for each in self.fields if each.text().strip()]

    def show_formulas(self, formulas: Sequence[str]) -> None:
        for index, each in enumerate(self.fields):
            each.setText(formulas[index] if index < len(formulas) else "")
        self._arrange()

    def _edit(self) -> None:
        self._arrange()
        self._changed()

    def _arrange(self) -> None:
        """There is always one more field."""
        last = max((n for n, each in enumerate(self.fields) if each.text()), default=-1)
        for index, each in enumerate(self.fields):
            each.setVisible(index <= last + 1)
        sound, trouble = [], ""
        for tex in self.formulas:
            try:
                check_tex(tex)
                sound.append(tex)
            except InputError as error:
                trouble = str(error)
        self.typeset.show_formulas(sound)
        say(self.trouble, trouble)
