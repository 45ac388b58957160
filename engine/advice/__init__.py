"""One sentence on how a run is going, with the change that would help."""

from dataclasses import replace

from engine.advice.rules import Advice, examine
from engine.advice.sentences import fix_label, sentence
from engine.analysis.solving.diagnosis import Diagnosis
from engine.runs.snapshot import Snapshot

__all__ = ["Advice", "advise"]


def advise(snapshot: Snapshot, diagnosis: Diagnosis | None) -> Advice | None:
    """The most pressing advice. The diagnosis may still be on its way."""
    if (found := examine(snapshot, diagnosis)) is None:
        return None
    label = fix_label(found, snapshot.problem)
    return replace(found, text=sentence(found, snapshot), fix_label=label)
