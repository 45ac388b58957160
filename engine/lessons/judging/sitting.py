"""A student's work on all the steps of a lesson."""

from engine.lessons.format.reader import Lesson
from engine.lessons.judging.attempt import Attempt


class Sitting:
    """All the work on one lesson, so that a step is as it was left when one comes back to it."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.attempts: dict[int, Attempt] = {}  # of the steps visited

    def attempt(self, index: int, language: str = "en") -> Attempt:
        """A scene that has been worked on keeps its names in the language that it began in."""
        known, code = self.attempts.get(index), self._code_before(index)
        is_outdated = known and (known.language, known.earlier_code) != (language, code)
        if known is None or (is_outdated and known.is_untouched):
            self.attempts[index] = Attempt(self.lesson, index, language, code)
        return self.attempts[index]

    def _code_before(self, index: int) -> str:
        task = self.lesson.steps[index].task
        earlier = [each for n, each in sorted(self.attempts.items()) if n < index]
        written = [each.own_code for each in earlier if each.own_code]
        return written[-1] if written and task and task.code else ""

    def finish(self) -> None:
        for attempt in self.attempts.values():
            attempt.finish()
