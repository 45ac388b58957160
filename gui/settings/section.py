"""A group of settings."""

from PySide6.QtWidgets import QWidget

from gui.state.session import Session
from gui.widgets.basic import Part, ShortLabel, Stretched, column, holder, label, row


class Section(QWidget):
    """`parts` names its rows, so that a lesson can show only some of them."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.parts: dict[str, QWidget] = {}
        self._rows = column(spacing=7)
        self.setLayout(self._rows)

    def add(self, name: str, *rows: Part) -> None:
        self.parts[name] = part = holder(column(*rows, spacing=3))
        self._rows.addWidget(part)

    @property
    def applies(self) -> bool:
        """Whether it has anything to offer for the work that is open."""
        return True

    def refresh(self) -> None:
        raise NotImplementedError


def titled(control: QWidget, stretch: bool = False) -> Part:
    """The control, after its own name."""
    if not stretch:
        return row(ShortLabel(control.accessibleName(), "muted"), control)
    title = label(control.accessibleName(), "muted")
    title.setMinimumWidth(title.fontMetrics().horizontalAdvance("0" * 8))
    return row(title, Stretched(control))
