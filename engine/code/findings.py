"""What the child process reports. It holds no sentences, so it can be told in any language."""

from dataclasses import dataclass
from typing import Literal

from engine.code.examples import Example
from engine.maths.arrays import Floats

Kind = Literal["sigmoid", "cost", "gradient", "propagate", "descent"]
Verdict = Literal["right", "wrong", "error", "unwritten"]
Values = dict[str, Floats]  # by "f", "J", "dw", "db", "w" and "b"; each is flat
# Some steps of the student's descent, as it runs: the number, θ and the cost of each.
Stretch = list[tuple[int, Floats, float]]


@dataclass(frozen=True)
class Place:
    line: int
    text: str = ""
    cell: int | None = None  # of a notebook, from 1


@dataclass(frozen=True)
class Fault:
    """Why code gave no result."""

    cause: Literal[
        "exception",
        "syntax",
        "name",
        "outside-name",
        "library",
        "table",
        "caret",
        "slow",
        "input",
        "exit",
        "crash",
        "large",
    ]
    detail: str = ""  # Python's own words, or the name that is missing
    place: Place | None = None


@dataclass(frozen=True)
class Difference:
    """The smallest input on which a function is wrong."""

    example: Example
    theirs: Values
    ours: Values


@dataclass(frozen=True)
class Finding:
    name: str
    kind: Kind
    place: Place | None  # None if it comes from a file beside this one
    verdict: Verdict
    slip: str | None = None
    reason: str = ""  # which sentence explains it; a slip may have several
    parts: tuple[str, ...] = ()  # the values that are wrong
    detail: str = ""  # for the sentence: a factor, shapes, or the only width that it takes
    difference: Difference | None = None
    fault: Fault | None = None
    remarks: tuple[str, ...] = ()
    printed: str = ""
    outputs: tuple[float, ...] = ()  # on the deciding examples, as `formulas.outputs` lists them
    loops: bool = False  # over the points, in Python
    seconds: float | None = None  # on `examples.TIMED`

    @property
    def is_beyond_us(self) -> bool:
        """It needs what we cannot give it, and may well be right."""
        return self.fault is not None and self.fault.cause in ("library", "table")

    @property
    def place_to_look(self) -> Place | None:
        return (self.fault and self.fault.place) or self.place


@dataclass(frozen=True)
class Report:
    findings: tuple[Finding, ...] = ()
    unchecked: tuple[str, ...] = ()  # a known name, with parameters of no known form
    fault: Fault | None = None  # of the whole file


@dataclass(frozen=True)
class Ending:
    """Why the student's descent ended, or never began."""

    cause: Literal["done", "unwritten", "no-penalty", "fault", "unreadable", "width", "blew-up"]
    name: str = ""
    fault: Fault | None = None
