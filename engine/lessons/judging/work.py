"""What is kept of a step: the log of its tries, and the scenes that bear it out."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from engine.lessons.judging import code_tasks
from engine.lessons.judging.history import Visit
from engine.runs.run import Run
from engine.workspace import Workspace

# "answered" is all that a copy for students can tell.
Outcome = Literal["open", "answered", "shown", "solved"]


class Log(Struct, frozen=True, forbid_unknown_fields=True):
    """What was done in a step, over all its tries."""

    outcome: Outcome = "open"  # the best so far
    prediction: int | None = None  # the first one made; choices count from 0
    answers: tuple[str, ...] = ()  # the numbers, as typed
    choices: tuple[int, ...] = ()
    tries: int = 0  # up to the one that solved it
    used_hint: bool = False
    checked: code_tasks.Checked | None = None  # the code that solved it, or else the last to be run


@dataclass(frozen=True)
class StepWork:
    """All that was done in a step, as a value that another thread may read."""

    index: int
    log: Log
    scene: Workspace | None = None  # as it was left; None is the opening
    unchecked: str = ""  # an answer that stands in the box
    answered_on: tuple[Run | None, ...] = ()  # the scene of each answer; None is the opening
    visits: tuple[Visit, ...] = ()
    try_number: int = 1  # of the scene
    # The state that met the goal. Another machine's replay might round its way past it.
    proof: Visit | None = None
    code: str | None = None  # as it stands in the editor; None is the opening's

    @property
    def key(self) -> object:
        """Equal while nothing is done. Looking around a scene is no change."""
        scene = self.scene and (self.scene.run.segments[-1], self.scene.run.step)
        return self.index, self.log, scene, self.unchecked, len(self.visits), self.code
