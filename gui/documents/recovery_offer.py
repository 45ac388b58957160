"""Offering recovery copies back to the user. Only the user ever discards one."""

import time
from collections.abc import Callable

from engine.files.loading import HAND_IN_SUFFIX
from engine.messages import tr
from gui.documents import prompts
from gui.documents.desk import Desk
from gui.documents.recovery_copies import DRAFT_SUFFIX, RecoveryCopy, free_copies
from gui.notices import Notice

OFFER = "recovery offer"


class RecoveryOffer:
    def __init__(self, desk: Desk, restore: Callable[[RecoveryCopy], None]) -> None:
        self._desk, self.restore = desk, restore

    def offer(self) -> None:
        """Of each kind, the newest copy that the user has not waved away."""
        declined = self._desk.preferences.texts("files/declined")
        copies, newest = free_copies(), dict[str, RecoveryCopy]()
        for copy in copies:
            is_candidate = copy.path.suffix not in newest and copy.path.stem not in declined
            if is_candidate and copy.label.is_offered:
                newest[copy.path.suffix] = copy
        for copy in reversed(newest.values()):
            self._post(copy, copies)

    def withdraw_offer(self) -> None:
        self._desk.notices.withdraw(OFFER)

    def discard_all(self) -> None:
        copies = free_copies()
        if copies and prompts.discard_copies(self._desk.window, len(copies)):
            self.withdraw_offer()
            for copy in copies:
                copy.erase_if_free()

    def _post(self, copy: RecoveryCopy, all_copies: list[RecoveryCopy]) -> None:
        def decline() -> None:
            self._desk.preferences.set("files/declined", [each.path.stem for each in all_copies])

        text = tr("Unsaved work was kept: {name}.").format(name=describe_copy(copy))
        buttons = ((tr("Restore"), lambda: self.restore(copy)), (tr("Discard"), copy.erase_if_free))
        self._desk.notices.post(Notice(text, "info", buttons, topic=OFFER, closed=decline))


def describe_copy(copy: RecoveryCopy) -> str:
    label = copy.label
    kinds = {DRAFT_SUFFIX: tr("a lesson draft"), HAND_IN_SUFFIX: tr("a hand-in")}
    name = ", ".join(filter(None, (label.name, kinds.get(copy.path.suffix)))) or tr("Untitled")
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.written))
    if label.points is None:
        return f"{name}, {when}"
    if label.points == 1:
        return tr("{name}, 1 point, {when}").format(name=name, when=when)
    return tr("{name}, {count:,} points, {when}").format(name=name, count=label.points, when=when)
