"""The weights by name, to read and to type in."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar, QWidget

from engine.messages import tr
from engine.wording.equations import weight_texts
from gui.state.session import Session
from gui.widgets.basic import ShortLabel, column, holder, row
from gui.widgets.number_field import NumberField


class WeightList(QWidget):
    """A few rows that scroll through the weights, so 200 cost no more. A lone b stays put."""

    def __init__(self, session: Session, rows: int) -> None:
        super().__init__()
        self._session = session
        self.scroll_bar = QScrollBar(Qt.Orientation.Vertical)
        self.scroll_bar.setPageStep(rows)
        self.scroll_bar.setAccessibleName(tr("Weights"))
        self.scroll_bar.actionTriggered.connect(self._finish_typing)
        self.scroll_bar.valueChanged.connect(lambda: session.request_frame())
        tip = tr("Type a value to set the model by hand")
        self.fields = [NumberField("w", partial(self._type, n), tip, width=88) for n in range(rows)]
        self.bias = NumberField("b", partial(self._type, None), tip, width=88)
        self.titles = [ShortLabel(tone="muted") for _ in range(rows)]
        self._rows = [holder(row(*pair)) for pair in zip(self.titles, self.fields, strict=True)]
        self._last = last = holder(row(ShortLabel("b", tone="muted"), self.bias))
        self.setLayout(row(column(*self._rows, last, spacing=3), self.scroll_bar, spacing=1))

    def refresh(self) -> None:
        snapshot = self._session.snapshot
        model, terms = snapshot.model, snapshot.model.terms
        has_one_b, names = model.class_count == 2, snapshot.problem.parameter_names
        count = len(names) - has_one_b
        self._last.setVisible(has_one_b)
        self.scroll_bar.setMaximum(max(count - len(self.fields), 0))
        self.scroll_bar.setVisible(count > len(self.fields))
        texts = weight_texts(model, snapshot.problem, digits=6)
        self.bias.show_text(texts[-1])
        is_plain = terms.degree == 1 and not any(
            each.name for each in snapshot.problem.dataset.names.columns
        )
        for slot, (title, field) in enumerate(zip(self.titles, self.fields, strict=True)):
            index = self.scroll_bar.value() + slot
            self._rows[slot].setVisible(index < count)
            if index < count:
                term = "" if is_plain else [*terms.names, ""][index % (terms.count + 1)]
                title.show_text(f"{names[index]} {term}".rstrip())
                field.setAccessibleName(title.whole_text)
                field.show_text(texts[index])
        on_show = [*self.fields[:count], self.bias]
        width = max(field.needed_width for field in on_show)
        for field in on_show:
            field.widen_to(width)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.scroll_bar.isVisible():
            QApplication.sendEvent(self.scroll_bar, event)
        else:
            event.ignore()

    def _finish_typing(self) -> None:
        """Before scrolling gives the field to another weight."""
        for field in self.fields:
            field.clearFocus()

    def _type(self, slot: int | None, value: float) -> None:
        model = self._session.snapshot.model.with_terms(self._session.problem.terms)
        values = model.parameters.tolist()
        index = -1 if slot is None else self.scroll_bar.value() + slot
        if (
            index < len(values) - (model.class_count == 2)
            and len(values) == self._session.problem.parameter_count
        ):
            values[index] = value
            self._session.set_model(self._session.problem.typed_model(values))
