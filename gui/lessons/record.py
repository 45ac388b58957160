"""Which steps are done, kept between starts."""

from typing import TYPE_CHECKING

from gui.state.preferences import Preferences

if TYPE_CHECKING:
    from engine.lessons import Lesson


class Record:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def done(self, lesson: "Lesson") -> set[int]:
        kept = self._preferences.texts(f"lessons/{lesson.key}")
        return {index for index in range(len(lesson.steps)) if str(index + 1) in kept}

    def first_undone(self, lesson: "Lesson") -> int:
        """Or the first of all, in a lesson that is finished."""
        return min(set(range(len(lesson.steps))) - self.done(lesson), default=0)

    def mark_done(self, lesson: "Lesson", index: int) -> None:
        if index not in (done := self.done(lesson)):
            self._keep(lesson, done | {index})

    def forget(self, lesson: "Lesson") -> None:
        self._keep(lesson, set())

    def _keep(self, lesson: "Lesson", done: set[int]) -> None:
        self._preferences.set(f"lessons/{lesson.key}", [str(index + 1) for index in sorted(done)])
