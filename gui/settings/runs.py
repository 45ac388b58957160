"""Pinning and racing runs."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.messages import tr
from engine.runs.comparing import MOST_PINS
from gui.actions.session_actions import Actions
from gui.look import theme
from gui.plots.marks import Mark, sprite
from gui.settings.section import Section
from gui.state.session import Session
from gui.widgets.basic import Stretched, holder, icon_button, label, menu_button, row, tool_button


class RunsSection(Section):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        race = menu_button("race", tr("Race"), actions.races)
        race.setToolTip(tr("Restart beside runs that differ in one setting"))
        self._swatches = [label() for _ in range(MOST_PINS)]
        self._names = [label(wrap=True) for _ in range(MOST_PINS)]
        self._entries: list[QWidget] = []
        for index, (swatch, name) in enumerate(zip(self._swatches, self._names, strict=True)):
            remove = icon_button("close", tr("Remove this run"), partial(self._remove, index))
            self._entries.append(holder(row(swatch, Stretched(name), remove)))
        pin = tool_button(actions.pin, with_text=True)
        self.add("runs", row(pin, None), row(race, None), *self._entries)
        self._shown: object = None

    def refresh(self) -> None:
        session, look = self.session, theme.current()
        shown = [(each.colour, each.name) for each in session.rivals if each.colour is not None]
        if shown == self._shown:
            return
        self._shown = shown
        for index, entry in enumerate(self._entries):
            entry.setVisible(index < len(shown))
        for index, (colour, name) in enumerate(shown):
            swatch = sprite(Mark("square", look.px(12), look.pins[colour]), 2.0).copy()
            swatch.setDevicePixelRatio(2.0)
            self._swatches[index].setPixmap(swatch)
            self._names[index].setText(name)

    def _remove(self, index: int) -> None:
        pins = self.session.pins
        self.session.set_pins(pins[:index] + pins[index + 1 :])
