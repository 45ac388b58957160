"""One visit to one step, and whether its task is done."""

from engine.lessons.quantities import measure
from engine.lessons.reader import Lesson
from engine.lessons.scene import opening_scene
from engine.lessons.schema import Bounds
from engine.runs.snapshot import Snapshot

# Lets a typed 0.3 meet a bound of 0.3 that a sum has missed in the last bit.
SLACK = 1e-12


class Attempt:
    def __init__(self, lesson: Lesson, index: int) -> None:
        self.lesson, self.index = lesson, index
        self.step = lesson.steps[index]
        self.scene = opening_scene(self.step, lesson.data)
        # The state in which the task was done. It stays done while the student explores on.
        self.success: Snapshot | None = None
        self.typed = ""
        self.is_typed_wrong = False

    @property
    def can_be_shown(self) -> bool:
        task = self.step.task
        return task is not None and (task.show or task.answer) is not None

    @property
    def locks_points(self) -> bool:
        """A task about the given points keeps them as they are until it is done."""
        return not self.success and self.step.controls.isdisjoint(("tools", "examples"))

    def observe(self, snapshot: Snapshot) -> None:
        task = self.step.task
        if self.success or (task and task.answer):
            return
        goals = task.goal.items() if task else ()
        if all(_holds(bounds, measure(name, snapshot)) for name, bounds in goals):
            self.success = snapshot

    def right_answer(self, snapshot: Snapshot) -> float | None:
        answer = self.step.task.answer if self.step.task else None
        if answer is None:
            return None
        return measure(answer.value, snapshot) if isinstance(answer.value, str) else answer.value

    def submit(self, value: float | None, snapshot: Snapshot) -> None:
        """None stands for something that is not a number."""
        answer, right = self.step.task and self.step.task.answer, self.right_answer(snapshot)
        if answer and right is not None:
            near = Bounds(right - answer.within, right + answer.within)
            self.is_typed_wrong = not _holds(near, value)
            if not self.is_typed_wrong:
                self.success = snapshot


def _holds(bounds: Bounds, value: float | None) -> bool:
    return (
        value is not None
        and (bounds.min is None or value >= bounds.min - SLACK)
        and (bounds.max is None or value <= bounds.max + SLACK)
    )
