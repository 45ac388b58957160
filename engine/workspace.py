"""All that a saved file holds and that a lesson step sets up."""

from dataclasses import dataclass, field, replace

from engine.runs.comparing import Pin
from engine.runs.run import Run
from engine.view import View


@dataclass(frozen=True, eq=False)
class Workspace:
    run: Run
    view: View = field(default_factory=View)
    pins: tuple[Pin, ...] = ()
    cursor: int | None = None  # the past step on show; None follows the newest
    code: str | None = None  # typed in the Code tab; None until its stubs are touched

    def without_arrays(self) -> "Workspace":
        """The same work, light enough to keep in a history."""
        pins = tuple(replace(pin, run=pin.run.without_arrays()) for pin in self.pins)
        return replace(self, run=self.run.without_arrays(), pins=pins)
