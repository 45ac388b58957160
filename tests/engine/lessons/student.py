"""A student who works on a step through the engine, as the window would let them."""

from dataclasses import replace

import numpy as np

from engine.lessons import find_lesson
from engine.lessons.format.scene import demonstrated
from engine.lessons.format.text import filled
from engine.lessons.judging.attempt import Attempt
from engine.runs.snapshot import take_snapshot
from engine.runs.training import Stop, train


class Student:
    def __init__(self, lesson, step, prediction=0):
        lesson = find_lesson(str(lesson)) if isinstance(lesson, int) else lesson
        self.attempt = Attempt(lesson, step - 1)
        self.attempt.predict(prediction)
        self.arrive(self.run)

    @property
    def run(self):
        return self.attempt.scene.run

    @property
    def snapshot(self):
        return take_snapshot(self.run)

    @property
    def is_done(self):
        return self.attempt.success is not None

    @property
    def told(self):
        """The explanation of a task that is done, or else the reply."""
        attempt, snapshot = self.attempt, self.attempt.success or self.snapshot
        texts = [attempt.explanation()] if self.is_done else attempt.remark(snapshot)
        return " ".join(filled(text, "en", snapshot) for text in texts)

    def answer(self, typed):
        self.attempt.submit(str(typed), self.snapshot)
        return self

    def choose(self, index):
        self.attempt.choose(index, self.snapshot)
        return self

    def weights(self, *values):
        problem = self.run.problem
        return self.arrive(self.run.edited(problem, problem.typed_model(values)))

    def change(self, **settings):
        return self.arrive(self.run.edited(self.run.problem.changed(**settings)))

    def add(self, x, label):
        problem = self.run.problem.with_added(np.array([[x], [0.0]]), bool(label))
        return self.arrive(self.run.edited(problem))

    def remove(self, index):
        return self.arrive(self.run.edited(self.run.problem.with_removed(np.array([index]))))

    def reset(self):
        return self.arrive(self.run.restarted(self.run.problem))

    def play(self, steps=None):
        """That many steps, or to the step's stop, or until converged. Frames grow longer."""
        stop_at = self.attempt.step.view.stop_at
        last = self.run.step + steps if steps else stop_at or 40_000
        while self.run.step < last and not self.run.ending and not self.is_done:
            frame = min(1 + self.run.step // 8, last - self.run.step)
            self.arrive(train(self.run, frame, Stop(converged=stop_at is None)))
        return self

    def be_shown(self):
        attempt = self.attempt
        attempt.show()
        if show := attempt.task.show:
            self.arrive(demonstrated(attempt.opening, show).run)
            if show.play:
                self.play()
        attempt.judge()
        return self

    def arrive(self, run):
        self.attempt.scene = replace(self.attempt.scene, run=run)
        self.attempt.follow(run)
        self.attempt.judge()
        return self
