"""Progress through lessons, kept between starts with the work that earned it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.files.atomic import replacing
from engine.messages import InputError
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
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._kept: dict[str, object] = {}  # by lesson, what its file holds

    def outcomes(self, lesson: "Lesson") -> dict[int, "Outcome"]:
        """By step. Those that are still open are left out."""
        outcomes: dict[int, Outcome] = {}
        for outcome, group in GROUPS.items():
            kept = self._preferences.texts(f"{group}/{lesson.key}")
            if earlier := RENUMBERED.get(lesson.key):
                old = self._preferences.texts(f"{group}/{earlier[0]}")
                kept = [*kept, *(str(int(n) + earlier[1]) for n in old if n.isdecimal())]
            outcomes |= {n: outcome for n in range(len(lesson.steps)) if str(n + 1) in kept}
        return outcomes

    def keep(self, sitting: "Sitting") -> None:
        """The answers, tries and solving states, so that a hand-in can span several days."""
        from engine.lessons.homework import hand_in

        lesson = sitting.lesson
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

    def sitting(self, lesson: "Lesson", language: str) -> "Sitting | None":
        """Every step begins afresh, as after ↺, and what was solved still counts."""
        from engine.lessons.homework import hand_in

        try:
            sitting = hand_in.resumed(hand_in.read_hand_in(_path(lesson)), lesson, language)
        except InputError:
            return None
        for attempt in sitting.attempts.values():
            attempt.restart()
            attempt.prediction = None
        return sitting

    def forget(self, lesson: "Lesson") -> None:
        for group in GROUPS.values():
            for key in (lesson.key, *RENUMBERED.get(lesson.key, ())[:1]):
                self._preferences.set(f"{group}/{key}", [])
        self._kept.pop(lesson.key, None)
        with suppress(OSError):
            _path(lesson).unlink()

    def _note(self, lesson: "Lesson", index: int, outcome: "Outcome") -> None:
        if outcome in GROUPS:
            key = f"{GROUPS[outcome]}/{lesson.key}"
            if str(index + 1) not in (kept := self._preferences.texts(key)):
                self._preferences.set(key, [*kept, str(index + 1)])


def _path(lesson: "Lesson") -> Path:
    return user_folder() / "progress" / f"{lesson.key}.handin"
