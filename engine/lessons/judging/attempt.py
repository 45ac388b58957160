"""A student's work on one step of a lesson."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from msgspec import structs

from engine.lessons.format.reader import Lesson
from engine.lessons.format.scene import opening_scene
from engine.lessons.format.schema import Choice, Task, Text, Translations
from engine.lessons.judging import answers, code_tasks, goals
from engine.lessons.judging.arithmetic import parse_answer
from engine.lessons.judging.history import History, Visit
from engine.lessons.judging.search import Search
from engine.lessons.judging.work import Log, Outcome, StepWork
from engine.messages import Progress, no_progress, tr
from engine.runs.run import Run
from engine.runs.snapshot import Snapshot, take_snapshot
from engine.workspace import Workspace

SECONDS_BETWEEN_REPORTS = 0.02


class Attempt:
    """One step. `work` is all that needs keeping; the rest is the current try."""

    # The state in which the task was done. It stays done while the student explores on.
    success: Snapshot | None
    goal: goals.Goal
    _search: Search
    chosen: tuple[int, ...]
    _reply: list[Text]

    def __init__(self, lesson: Lesson, index: int, language: str = "en", code: str = "") -> None:
        """`code` is what the student has written in earlier steps."""
        self.lesson, self.index, self.language = lesson, index, language
        self.step = lesson.steps[index]
        self.task = self.step.task or Task("")  # An empty goal is met at once.
        self.opening = opening_scene(self.step, lesson.data, language)
        self.earlier_code = code
        if self.task.code:
            self.opening = replace(self.opening, code=code_tasks.opening_code(self.task, code))
        self.scene = self.opening
        self.log = Log()
        self.prediction: int | None = None
        self.history = History(self.opening.run)
        self._answered_on: tuple[Run | None, ...] = ()
        self._proof: Visit | None = None
        self._solving_run: Run | None = None
        self._begin_try()

    @property
    def work(self) -> StepWork:
        # What was shown after the task was solved is not the student's work.
        is_own = not self.is_shown or self.log.outcome != "solved"
        scene = self.scene if is_own and self.scene.run is not self.opening.run else None
        visits, number = tuple(self.history.visits), self.history.try_number
        given = self.unchecked, self._answered_on
        return StepWork(
            self.index, self.log, scene, *given, visits, number, self._proof, self.own_code
        )

    @property
    def own_code(self) -> str | None:
        is_own = self.task.code and self.scene.code != self.opening.code
        return self.scene.code if is_own else None

    @property
    def outcome(self) -> Outcome:
        if self.gives_verdicts:
            return self.log.outcome
        is_number = parse_answer(self.typed) is not None
        return "answered" if is_number or self.chosen or self.history.visits else "open"

    @property
    def gives_verdicts(self) -> bool:
        """A function has no secret answer, so it gets its verdict even in a copy for students."""
        return not (self.lesson.for_students and self.step.task) or bool(self.task.code)

    @property
    def final_scene(self) -> Workspace:
        """The scene that solved the task, or else the scene as it was left."""
        if self.log.checked and self.log.outcome == "solved":
            return replace(self.scene, code=self.log.checked.code)
        return Workspace(self._solving_run, self.scene.view) if self._solving_run else self.scene

    @property
    def unchecked(self) -> str:
        return self.typed if self._counts and (self.typed,) != self.log.answers[-1:] else ""

    @property
    def is_untouched(self) -> bool:
        is_typed_in = self.typed or self.own_code is not None
        return self.log == Log() and self.scene.run is self.opening.run and not is_typed_in

    @property
    def is_judging(self) -> bool:
        """Whether `judge` has steps left to look at."""
        return self._search.is_behind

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

    @property
    def reads_off(self) -> bool:
        """Whether pointing at the plot may give z and P. A probe would give them anyway."""
        step = self.step
        is_asking = self.task.kind in ("answer", "choice") and not self.success
        return not is_asking or step.read_off or step.view.probe or "tools" in step.controls

    @property
    def _counts(self) -> bool:
        """Whether what is done now goes into the log."""
        return not self.is_shown and self.log.outcome != "solved"

    def predict(self, index: int) -> None:
        if self.is_predicting:
            self.prediction = index
            if self.log.prediction is None:
                self._note(prediction=index)

    def follow(self, run: Run) -> None:
        """The student has brought the scene to this run. All of them count, also after success."""
        if self.task.kind == "goal" and not self.is_predicting and self._followed.follow(run):
            self._has_news = True
            if self._counts:
                self._note(tries=self.history.tries)

    def judge(self, seconds: float = math.inf) -> None:
        """Look for the goal in what has been followed, for about so long."""
        is_waiting = self.success or self.is_predicting or not self.gives_verdicts
        if is_waiting or self.task.kind != "goal" or not (self._has_news or self.is_judging):
            return
        self._has_news, opening = False, self.opening.run
        if self.scene.run is opening and self.goal.is_met(opening):
            self._reach(Visit(opening, self.history.try_number, 1))
        elif found := self._search.find(self._followed.visits, seconds):
            self._reach(found)

    def submit(self, typed: str, snapshot: Snapshot) -> None:
        """Text that is no number gets its reply, but does not count as a try."""
        if self.success or self.is_predicting or not self.task.answer:
            return
        self.typed, is_number = typed, parse_answer(typed) is not None
        if is_number and not self.gives_verdicts:
            self._reply = []
            return
        if is_number and self._count_try(answers=(*self.log.answers, typed)):
            run = snapshot.run.forked(snapshot.step)
            self._answered_on += (None if run is self.opening.run else run.without_arrays(),)
        if is_number and answers.is_right(self.task, typed, snapshot):
            self._succeed(snapshot)
        else:
            self._reply = answers.reply_to(self.task, typed, snapshot)

    def take_check(self, checked: code_tasks.Checked) -> None:
        """The student has run their code. To run the same again is no new try."""
        if self.success or self.is_predicting or not self.task.code:
            return
        if checked != self.log.checked:
            self._count_try(checked=checked)
        if said := code_tasks.shortfall(self.task, checked):
            self._reply = [Translations(plain=said)]
        else:
            self._succeed(take_snapshot(self.scene.run))

    def type_in(self, text: str) -> None:
        self.typed = text
        if not self.gives_verdicts:
            self._reply = []

    def judging(self) -> Iterator[float]:
        """Judge to the end in short turns, giving the share that is done after each."""
        self.judge(SECONDS_BETWEEN_REPORTS)
        while self.is_judging and not (self.success or self.is_predicting):
            yield self._search.share_done(self._followed.visits)
            self.judge(SECONDS_BETWEEN_REPORTS)

    def finish(self) -> None:
        """Judge all that is waiting, as handing in does."""
        self.judge()
        if self.unchecked.strip():
            self.submit(self.typed, take_snapshot(self.scene.run, self.scene.cursor))

    def choose(self, index: int, snapshot: Snapshot) -> None:
        if self.success or self.is_predicting or index in self.chosen:
            return
        if not self.gives_verdicts:
            # Only the last counts, or choosing them all would pass.
            self.chosen = (index,)
            self._note(choices=self.chosen, tries=1)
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
        unfinished = None if self.success or self.is_shown else self._search
        if self.success:
            self.prediction = None
        if not self.gives_verdicts and self.chosen:
            self._note(choices=(), tries=0)
        self.history.start_again(self.opening.run)
        self._begin_try()
        # It may still have steps of the last try to judge.
        self._search = unfinished or self._search

    def show(self) -> None:
        """Begin a try that counts as shown. A question is answered; a goal is left to be played."""
        self.judge()
        self._begin_try(is_shown=True)
        task, snapshot = self.task, take_snapshot(self.opening.run)
        if task.choice:
            self.choose([choice.right for choice in task.choice].index(True), snapshot)
        elif task.answer and (value := answers.value_of(task.answer.value, snapshot)) is not None:
            self.submit(answers.written(task, value), snapshot)

    def resume(self, work: StepWork, progress: Progress = no_progress) -> None:
        """Go on from kept work. The outcome is judged afresh, not believed."""
        log, scene = work.log, work.scene or self.opening
        scene = replace(scene, code=self.opening.code if work.code is None else work.code)
        self.log, self.prediction = structs.replace(log, outcome="open"), log.prediction
        self._answered_on = work.answered_on
        self.history = History(scene.run, work.visits, work.try_number)
        self._begin_try()
        self.scene, self.chosen, self.typed = scene, log.choices, (log.answers or [""])[-1]
        if self.gives_verdicts:
            self._judge_afresh(work, progress)
        if not self.success:
            self.typed = work.unchecked or self.typed
            if not self.goal.allows_points(scene.run.problem):
                self.scene = replace(self.opening, code=scene.code)
            if log.outcome == "shown":
                self._show_again()

    def remark(self, snapshot: Snapshot) -> list[Text]:
        """The reply to a wrong answer, or what stands between this scene and the goal."""
        if self.success or self.is_predicting:
            return []
        if said := self.goal.obstacle(snapshot):
            return [said]
        return self._reply

    def explanation(self) -> Text:
        """What the task showed, by the route that was taken."""
        ending = goals.first_note(self.task.ending, self.success) if self.success else ""
        return ending or self.task.done

    def _judge_afresh(self, work: StepWork, progress: Progress) -> None:
        """Tries count up to the first right one, which a corrected lesson may have changed."""
        given = zip(self.log.answers, self._answered_on, strict=True)
        for tries, (typed, run) in enumerate(given, 1):
            progress(0.0)
            is_allowed = run and self.goal.allows_points(run.problem)
            snapshot = take_snapshot(run if run and is_allowed else self.opening.run)
            if answers.is_right(self.task, typed, snapshot):
                self.typed = typed
                return self._succeed(snapshot, tries)
        for tries, index in enumerate(self.chosen, 1):
            if self.task.choice[index].right:
                return self._succeed(take_snapshot(self.scene.run), tries)
        checked = self.log.checked
        if checked and self.task.code and not code_tasks.shortfall(self.task, checked):
            return self._succeed(take_snapshot(self.scene.run))
        if self.task.kind == "goal":
            self._search_afresh(work.proof, progress)
        return None

    def _search_afresh(self, proof: Visit | None, progress: Progress) -> None:
        self._search = search = Search(self.goal)
        visits = self.history.visits
        while not (found := search.find(visits, SECONDS_BETWEEN_REPORTS)) and search.is_behind:
            progress(search.share_done(visits))
        proof = proof if proof and self.goal.is_met(proof.run) else None
        if found := found or proof:
            self._reach(found)
            self._proof = proof or found
            # It has its cost curve, as visits from a file do not.
            self._solving_run = self._proof.run
        else:
            self.judge()

    def _show_again(self) -> None:
        """The log has none of what was shown."""
        scene = self.scene
        self.show()
        self._note(outcome="shown")
        self.scene = scene
        self.follow(scene.run)

    def _begin_try(self, is_shown: bool = False) -> None:
        # The window keeps this up to date. Starting again takes no code away.
        self.scene = (
            self.opening if self.own_code is None else replace(self.opening, code=self.own_code)
        )
        self.success = None
        self.is_shown, self.shows_hint = is_shown, False
        self.typed = ""
        self.chosen = ()
        self._reply = []
        are_points_locked = bool(self.step.task) and not (self.may_edit_points or is_shown)
        self.goal = goals.Goal(self.task, self.opening.run, are_points_locked)
        # What is shown stays out of the student's history.
        self._followed = History(self.opening.run) if is_shown else self.history
        self._search = Search(self.goal, len(self._followed.visits))
        self._has_news = True

    def _reach(self, found: Visit) -> None:
        if self._counts:
            self._proof = replace(found, run=found.run.without_arrays())
        self._succeed(take_snapshot(found.run), found.try_number)

    def _succeed(self, snapshot: Snapshot, tries: int | None = None) -> None:
        self.success = snapshot
        if self.log.outcome == "solved":
            return
        if self.is_shown:
            self._note(outcome="shown")
        else:
            self._note(outcome="solved", tries=tries or self.log.tries)
            self._solving_run = snapshot.run.forked(snapshot.step)

    def _count_try(self, **changes: Any) -> bool:
        if self._counts:
            self._note(tries=self.log.tries + 1, **changes)
        return self._counts

    def _note(self, **changes: Any) -> None:
        self.log = structs.replace(self.log, **changes)
