"""A student's work on the steps of a lesson."""

from typing import Any, Literal

from msgspec import Struct, structs

from engine.lessons import answers, goals
from engine.lessons.reader import Lesson
from engine.lessons.scene import opening_scene
from engine.lessons.schema import Choice, Task, Text
from engine.messages import tr
from engine.runs.snapshot import Snapshot, take_snapshot
from engine.workspace import Workspace

Outcome = Literal["open", "shown", "solved"]


class Log(Struct, frozen=True, forbid_unknown_fields=True):
    """What was done in a step, over all its tries."""

    outcome: Outcome = "open"  # the best so far
    prediction: int | None = None  # the first one made; choices count from 0
    answers: tuple[str, ...] = ()  # the numbers, as typed
    choices: tuple[int, ...] = ()
    tries: int = 0  # answers given; for a goal, tries given up and the one that met it
    used_hint: bool = False


class Attempt:
    """One step. `log` and `final_scene` are all that needs keeping; the rest is the current try."""

    # The state in which the task was done. It stays done while the student explores on.
    success: Snapshot | None
    chosen: tuple[int, ...]
    _reply: list[Text]

    def __init__(self, lesson: Lesson, index: int, language: str = "en") -> None:
        self.lesson, self.index, self.language = lesson, index, language
        self.step = lesson.steps[index]
        self.task = self.step.task or Task("")  # An empty goal is met at once.
        self.opening = opening_scene(self.step, lesson.data, language)
        self.log = Log()
        self.prediction: int | None = None
        self._best_scene: Workspace | None = None
        self._begin_try()

    @property
    def final_scene(self) -> Workspace:
        """The scene that earned the outcome, or else the scene as it was left."""
        return self._best_scene or self.scene

    @property
    def is_untouched(self) -> bool:
        return self.log == Log() and self.scene.run is self.opening.run

    @property
    def can_be_shown(self) -> bool:
        has_way = bool(self.task.show or self.task.answer or self.task.choice)
        return has_way and not self.lesson.assignment

    @property
    def is_predicting(self) -> bool:
        is_settled = self.prediction is not None or self.is_shown or self.success is not None
        return self.step.predict is not None and not is_settled

    @property
    def predicted(self) -> Choice | None:
        if self.step.predict is None or self.prediction is None:
            return None
        return self.step.predict.choice[self.prediction]

    @property
    def may_edit_points(self) -> bool:
        return not self.step.controls.isdisjoint(("tools", "examples"))

    @property
    def locks_points(self) -> bool:
        """A task about the given points keeps them as they are until it is done."""
        return not self.success and (self.is_predicting or not self.may_edit_points)

    def predict(self, index: int) -> None:
        if self.is_predicting:
            self.prediction = index
            if self.log.prediction is None:
                self._note(prediction=index)

    def observe(self, snapshot: Snapshot) -> None:
        """The scene has come to this state."""
        if self.success or self.is_predicting or self.task.answer or self.task.choice:
            return
        if goals.is_met(self.task, self.opening.run, snapshot):
            self._count_try()
            self._succeed(snapshot)

    def submit(self, typed: str, snapshot: Snapshot) -> None:
        """Text that is no number gets its reply, but does not count as a try."""
        if self.success or self.is_predicting or not self.task.answer:
            return
        self.typed = typed
        if answers.parse_answer(typed) is not None:
            self._count_try(answers=(*self.log.answers, typed))
        if answers.is_right(self.task, typed, snapshot):
            self._succeed(snapshot)
        else:
            self._reply = answers.reply_to(self.task, typed, snapshot)

    def choose(self, index: int, snapshot: Snapshot) -> None:
        if self.success or self.is_predicting or index in self.chosen:
            return
        choice = self.task.choice[index]
        self.chosen = (*self.chosen, index)
        self._count_try(choices=(*self.log.choices, index))
        if choice.right:
            self._succeed(snapshot)
        else:
            self._reply = [choice.reply or tr("Not quite.")]

    def ask_for_hint(self) -> None:
        self.shows_hint = True
        self._note(used_hint=True)

    def restart(self) -> None:
        """A prediction stands until the task has been done."""
        if self.success:
            self.prediction = None
        elif self.task.goal and self.scene.run is not self.opening.run:
            self._count_try()
        self._begin_try()

    def show(self) -> None:
        """Begin a try that counts as shown. A question is answered; a goal is left to be played."""
        self._begin_try()
        self.is_shown, task = True, self.task
        snapshot = take_snapshot(self.opening.run)
        if task.choice:
            self.choose([choice.right for choice in task.choice].index(True), snapshot)
        elif task.answer and (value := answers.value_of(task.answer.value, snapshot)) is not None:
            self.submit(answers.written(task, value), snapshot)

    def resume(self, log: Log, scene: Workspace) -> None:
        """Go on from a kept log and final scene. The outcome is judged afresh, not believed."""
        self._begin_try()
        predict, task = self.step.predict, self.task
        if predict and log.prediction in range(len(predict.choice)):
            self.prediction = log.prediction
        self.log, self.scene = structs.replace(log, outcome="open"), scene
        self._best_scene, self.is_shown = None, log.outcome == "shown"
        self.chosen = tuple(each for each in log.choices if each in range(len(task.choice)))
        snapshot = take_snapshot(scene.run, scene.cursor)
        right = [each for each in log.answers if answers.is_right(task, each, snapshot)]
        self.typed = (right or log.answers or [""])[-1]
        if task.answer or task.choice:
            is_done = bool(right) or any(task.choice[each].right for each in self.chosen)
        else:
            is_done = not self.is_predicting and goals.is_met(task, self.opening.run, snapshot)
        if is_done:
            self._succeed(snapshot)

    def remark(self, snapshot: Snapshot) -> list[Text]:
        """The reply to a wrong answer, or what stands between this scene and the goal."""
        if self.success or self.is_predicting:
            return []
        if said := goals.obstacle(self.task, self.opening.run, snapshot):
            return [said]
        return self._reply

    def explanation(self) -> Text:
        """What the task showed, by the route that was taken."""
        ending = goals.first_note(self.task.ending, self.success) if self.success else ""
        return ending or self.task.done

    def _begin_try(self) -> None:
        self.scene = self.opening  # The window keeps this up to date.
        self.success = None
        self.is_shown = self.shows_hint = False
        self.typed = ""
        self.chosen = ()
        self._reply = []

    def _succeed(self, snapshot: Snapshot) -> None:
        self.success = snapshot
        if self.log.outcome != "solved":
            self._note(outcome="shown" if self.is_shown else "solved")
            cursor = None if snapshot.is_newest else snapshot.step
            self._best_scene = Workspace(snapshot.run, self.scene.view, cursor=cursor)

    def _count_try(self, **changes: Any) -> None:
        if not self.is_shown and self.log.outcome != "solved":
            self._note(tries=self.log.tries + 1, **changes)

    def _note(self, **changes: Any) -> None:
        self.log = structs.replace(self.log, **changes)


class Sitting:
    """All the work on one lesson, so that a step is as it was left when one comes back to it."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.attempts: dict[int, Attempt] = {}  # of the steps visited

    def attempt(self, index: int, language: str = "en") -> Attempt:
        """A scene that has been worked on keeps its names in the language that it began in."""
        known = self.attempts.get(index)
        if known is None or (known.language != language and known.is_untouched):
            self.attempts[index] = Attempt(self.lesson, index, language)
        return self.attempts[index]
