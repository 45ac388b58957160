"""Directing a room's attention: one panel alone, no lesson text, a spotlight."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from engine.messages import tr
from gui.actions.session_actions import make_action
from gui.layout.workbench import Workbench
from gui.lessons.player.guide import Guide
from gui.look.appearance import Appearance
from gui.notices import Notice, Notices
from gui.presenting.spotlight import Spotlight


class Presenting(QObject):
    def __init__(
        self, window: QWidget, guide: Guide, appearance: Appearance, notices: Notices
    ) -> None:
        super().__init__(window)
        self._guide, self._appearance, self._notices = guide, appearance, notices
        self.spotlight = Spotlight(window)
        self._bench: Workbench | None = None
        self._shown: object = None
        self._was_presenting = False

    def attach(self, bench: Workbench) -> None:
        """The window has a new workbench, which goes on as the last one was."""
        if old := self._bench:
            bench.shows_lesson_text = old.shows_lesson_text
            if old.enlarged:
                bench.enlarge(bench.cards[old.cards.index(old.enlarged)])
        self._bench, self._shown = bench, None
        make = partial(make_action, bench, checkable=True)
        self.enlarge = make(tr("Fill the window with one panel"), self._toggle_panel, "M")
        self.text = make(tr("Lesson text"), self._toggle_text, "T")
        self.light = make(tr("Spotlight"), self._toggle_light, "O")
        self._escape = make_action(bench, tr("Back"), self._step_out, "Esc")
        self._escape.setAutoRepeat(False)
        if self._appearance.presenting and not self._was_presenting:  # The menus are gone.
            keys = tr("M: one panel · T: lesson text · O: spotlight · F9: settings · Esc: leave")
            self._notices.post(Notice(keys, is_brief=True))
        self._was_presenting = self._appearance.presenting

    def refresh(self) -> None:
        bench, is_lit = self._bench, not self.spotlight.isHidden()
        assert bench is not None
        in_lesson = self._guide.attempt is not None
        bench.shows_lesson_text |= not in_lesson
        state = (bench.enlarged, bench.shows_lesson_text, is_lit, in_lesson)
        if state != self._shown:
            self._shown = state
            self.enlarge.setChecked(bench.enlarged is not None)
            self.text.setEnabled(in_lesson)
            self.text.setChecked(bench.shows_lesson_text)
            self.light.setChecked(is_lit)
            self.spotlight.raise_()
            # Otherwise Esc is left to the control that has the focus.
            self._escape.setEnabled(is_lit or bool(bench.enlarged) or self._appearance.presenting)

    def _toggle_panel(self) -> None:
        """The one under the pointer, or else the one with the focus, or else the data."""
        bench = self._bench
        assert bench is not None
        cards = [card for card in bench.cards if card.isVisible()]
        pointed = [
            card for card in cards if card.rect().contains(card.mapFromGlobal(QCursor.pos()))
        ]
        focus = bench.window().focusWidget()
        focused = [card for card in cards if focus and card.isAncestorOf(focus)]
        bench.enlarge(None if bench.enlarged else [*pointed, *focused, bench.data_card][0])

    def _toggle_text(self) -> None:
        bench = self._bench
        assert bench is not None
        bench.shows_lesson_text = not bench.shows_lesson_text
        if not bench.shows_lesson_text:
            self._notices.post(Notice(tr("Press T to bring the text back."), is_brief=True))
        bench.session.request_frame()

    def _toggle_light(self) -> None:
        self.spotlight.switch(self.spotlight.isHidden())
        self.refresh()

    def _step_out(self) -> None:
        if not self.spotlight.isHidden():
            self._toggle_light()
        elif self._bench and self._bench.enlarged:
            self._bench.enlarge(None)
        elif self._appearance.presenting:
            self._appearance.toggle_presenting()
