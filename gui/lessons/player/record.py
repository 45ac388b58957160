"""Which steps were solved or shown, kept between starts."""

from typing import TYPE_CHECKING

from gui.state.preferences import Preferences

if TYPE_CHECKING:
    from engine.lessons import Lesson
    from engine.lessons.attempt import Outcome

# Where the numbers of the steps with each outcome are kept. The later outcome is the better.
GROUPS: dict["Outcome", str] = {"shown": "lessons-shown", "solved": "lessons"}


class Record:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def outcomes(self, lesson: "Lesson") -> dict[int, "Outcome"]:
        """By step. Those that are still open are left out."""
        outcomes: dict[int, Outcome] = {}
        for outcome, group in GROUPS.items():
            kept = self._preferences.texts(f"{group}/{lesson.key}")
            outcomes |= {n: outcome for n in range(len(lesson.steps)) if str(n + 1) in kept}
        return outcomes

    def note(self, lesson: "Lesson", index: int, outcome: "Outcome") -> None:
        if outcome != "open":
            key = f"{GROUPS[outcome]}/{lesson.key}"
            if str(index + 1) not in (kept := self._preferences.texts(key)):
                self._preferences.set(key, [*kept, str(index + 1)])

    def forget(self, lesson: "Lesson") -> None:
        for group in GROUPS.values():
            self._preferences.set(f"{group}/{lesson.key}", [])
