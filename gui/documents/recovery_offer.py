"""Offering kept copies back to the user. Only the user ever discards one."""

import time
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.messages import tr
from gui.documents import prompts
from gui.documents.recovery_copies import RecoveryCopy, free_slots
from gui.notices import Notice, Notices
from gui.state.preferences import Preferences

OFFER = "kept work"


class RecoveryOffer:
    def __init__(
        self,
        window: QWidget,
        notices: Notices,
        preferences: Preferences,
        restore: Callable[[RecoveryCopy], None],
    ) -> None:
        self._window, self._notices, self._preferences = window, notices, preferences
        self.restore = restore

    def offer(self) -> None:
        """The newest copy that the user has not waved away."""
        declined = self._preferences.texts("files/declined")
        slots = free_slots()
        for slot in slots:
            if slot.path.stem not in declined and slot.label.is_offered:
                self._post(slot, slots)
                return

    def withdraw_offer(self) -> None:
        self._notices.withdraw(OFFER)

    def discard_all(self) -> None:
        slots = free_slots()
        if slots and prompts.discard_copies(self._window, len(slots)):
            self.withdraw_offer()
            for slot in slots:
                slot.erase_if_free()

    def _post(self, slot: RecoveryCopy, all_slots: list[RecoveryCopy]) -> None:
        def decline() -> None:
            self._preferences.set("files/declined", [each.path.stem for each in all_slots])

        text = tr("Unsaved work was kept: {name}.").format(name=describe_slot(slot))
        buttons = ((tr("Restore"), lambda: self.restore(slot)), (tr("Discard"), slot.erase_if_free))
        self._notices.post(Notice(text, "info", buttons, topic=OFFER, closed=decline))


def describe_slot(slot: RecoveryCopy) -> str:
    label = slot.label
    name = label.name or tr("Untitled")
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(slot.written))
    if label.points is None:
        return f"{name}, {when}"
    if label.points == 1:
        return tr("{name}, 1 point, {when}").format(name=name, when=when)
    return tr("{name}, {count:,} points, {when}").format(name=name, count=label.points, when=when)
