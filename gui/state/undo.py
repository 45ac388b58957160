"""Undo and redo."""

from dataclasses import dataclass

from engine.limits import MAX_ROWS
from engine.problem.problem import Problem
from engine.workspace import Workspace

MOST_UNDOS = 1_000


class WorkId:
    """Stands for one piece of work through all of its edits."""


@dataclass(frozen=True)
class UndoEntry:
    workspace: Workspace
    work_id: WorkId

    def without_arrays(self) -> "UndoEntry":
        return UndoEntry(self.workspace.without_arrays(), self.work_id)


# An edit is undone by swapping problems. Whatever also replaces the run keeps the whole scene.
Memento = Problem | UndoEntry


class UndoHistory:
    def __init__(self) -> None:
        self.past: list[Memento] = []
        self.future: list[Memento] = []
        self._gesture: object = None

    def record(self, before: Memento, gesture: object = None) -> None:
        """Changes that share a gesture, such as one drag, are undone as one."""
        if gesture is None or gesture is not self._gesture:
            self.past.append(before.without_arrays())
            del self.past[:-MOST_UNDOS]
            if isinstance(before, UndoEntry):
                self._forget_bulky()
        self._gesture = gesture
        self.future.clear()

    def travel(self, now: UndoEntry, back: bool) -> Memento | None:
        source = self.past if back else self.future
        target = self.future if back else self.past
        if not source:
            return None
        self._gesture = None
        memento = source.pop()
        undone: Memento = now if isinstance(memento, UndoEntry) else now.workspace.run.problem
        target.append(undone.without_arrays())
        return memento

    def _forget_bulky(self) -> None:
        """Edits share their points, but each replaced table is held whole."""
        tables = set()
        for index in reversed(range(len(self.past))):
            memento = self.past[index]
            if isinstance(memento, UndoEntry):
                tables.add(memento.workspace.run.problem.dataset.original)
                if sum(table.size for table in tables) > 2 * MAX_ROWS:
                    del self.past[: index + 1]
                    return
