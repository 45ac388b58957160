"""One sentence on how a run is going, with the change that would help."""

from dataclasses import dataclass
from typing import Literal

from engine.advice.rules import RunFinding, examine
from engine.advice.sentences import fix_label, sentence
from engine.analysis.solving.diagnosis import Diagnosis
from engine.problem.problem import Problem
from engine.runs.snapshot import Snapshot


@dataclass(frozen=True)
class Advice:
    finding: RunFinding
    text: str
    fix_label: str  # empty if nothing can be done for the user

    @property
    def kind(self) -> str:
        return self.finding.kind

    @property
    def tone(self) -> Literal["success", "warning"]:
        return "success" if self.kind == "separable" else "warning"

    @property
    def restarts(self) -> bool:
        return self.finding.restarts

    def fix(self, problem: Problem) -> Problem:
        return problem.changed(**self.finding.changes)


def advise(snapshot: Snapshot, diagnosis: Diagnosis | None) -> Advice | None:
    """The most pressing advice. The diagnosis may still be on its way."""
    finding = examine(snapshot, diagnosis)
    if finding is None:
        return None
    return Advice(finding, sentence(finding, snapshot), fix_label(finding, snapshot.problem))
