"""The work on each lesson. Progress is kept between starts, with the work that earned it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.files.atomic import replacing
from engine.messages import InputError
from gui.look import language
from gui.paths import user_folder
from gui.state.preferences import Preferences

if TYPE_CHECKING:
    from engine.lessons import Lesson
    from engine.lessons.judging.sitting import Sitting
    from engine.lessons.judging.work import Outcome

# Where the numbers of the steps with each outcome are kept. The later outcome is the better.
GROUPS: dict["Outcome", str] = {"shown": "lessons-shown", "solved": "lessons"}

# A lesson that has gained steps at its start: its key before, and how many.
RENUMBERED = {"12-write-code": ("12-code", 6)}


class Record:
    """An assignment's work is kept in its hand-in, and not as progress."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._sittings: dict[str, Sitting] = {}
        self._taken_up: set[Sitting] = set()  # These are not this user's progress.
        self._kept: dict[str, object] = {}  # by lesson, what its file holds

    def sitting(self, lesson: "Lesson") -> "Sitting":
        from engine.lessons.judging.sitting import Sitting

        if lesson.key not in self._sittings:
            kept = None if lesson.assignment else _resumed(lesson)
            self._sittings[lesson.key] = kept or Sitting(lesson)
        return self._sittings[lesson.key]

    def take_up(self, sitting: "Sitting") -> None:
        """In place of any other work on its lesson."""
        self._taken_up = {sitting, *self._taken_up.intersection(self._sittings.values())}
        self._sittings[sitting.lesson.key] = sitting

    def outcomes(self, lesson: "Lesson") -> dict[int, "Outcome"]:
        """By step. Those that are still open are left out."""
        if not self._is_progress(lesson):
            attempts = self.sitting(lesson).attempts
            return {n: each.outcome for n, each in attempts.items() if each.outcome != "open"}
        outcomes: dict[int, Outcome] = {}
        for outcome, group in GROUPS.items():
            kept = self._preferences.texts(f"{group}/{lesson.key}")
            if earlier := RENUMBERED.get(lesson.key):
                old = self._preferences.texts(f"{group}/{earlier[0]}")
                kept = [*kept, *(str(int(n) + earlier[1]) for n in old if n.isdecimal())]
            outcomes |= {n: outcome for n in range(len(lesson.steps)) if str(n + 1) in kept}
        return outcomes

    def keep(self, lesson: "Lesson") -> None:
        """The answers, tries and solving states, so that a hand-in can span several days."""
        from engine.lessons.homework import hand_in

        sitting = self._sittings.get(lesson.key)
        if sitting is None or not self._is_progress(lesson):
            return
        lesson = sitting.lesson  # Its file may have been opened again since.
        for index, attempt in sitting.attempts.items():
            self._note(lesson, index, attempt.log.outcome)
        work = [
            replace(each, scene=None, unchecked="", visits=(), try_number=each.log.tries + 1)
            for each in hand_in.work_of(sitting)
        ]
        keys = [each.key for each in work]
        if keys != self._kept.get(lesson.key, []):
            self._kept[lesson.key] = keys
            # As with the preferences, a folder that cannot be written must not stop a lesson.
            with suppress(OSError, InputError):
                _path(lesson).parent.mkdir(parents=True, exist_ok=True)
                with replacing(_path(lesson)) as file:
                    file.write(hand_in.encoded(lesson, "", work))

    def forget(self, lesson: "Lesson") -> None:
        if lesson.assignment:
            return  # Its answers are work, not progress, so they stay.
        self._sittings.pop(lesson.key, None)
        for group in GROUPS.values():
            for key in (lesson.key, *RENUMBERED.get(lesson.key, ())[:1]):
                self._preferences.set(f"{group}/{key}", [])
        self._kept.pop(lesson.key, None)
        with suppress(OSError):
            _path(lesson).unlink()

    def _is_progress(self, lesson: "Lesson") -> bool:
        return not lesson.assignment and self._sittings.get(lesson.key) not in self._taken_up

    def _note(self, lesson: "Lesson", index: int, outcome: "Outcome") -> None:
        if outcome in GROUPS:
            key = f"{GROUPS[outcome]}/{lesson.key}"
            if str(index + 1) not in (kept := self._preferences.texts(key)):
                self._preferences.set(key, [*kept, str(index + 1)])


def _resumed(lesson: "Lesson") -> "Sitting | None":
    """Every step begins afresh, as after ↺, and what was solved still counts."""
    from engine.lessons.homework import hand_in

    try:
        sitting = hand_in.resumed(hand_in.read_hand_in(_path(lesson)), lesson, language.current())
    except InputError:
        return None
    for attempt in sitting.attempts.values():
        attempt.restart()
        attempt.prediction = None
    return sitting


def _path(lesson: "Lesson") -> Path:
    return user_folder() / "progress" / f"{lesson.key}.handin"
