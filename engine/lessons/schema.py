"""The shape of a lesson file, as msgspec checks it. See docs/writing-a-lesson.md."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

MOST_STEPS = 12

Words = Annotated[str, Meta(max_length=1_500)]
Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
# msgspec misreads the bounds of a float in a union with a tuple. The data set checks these.
Point = float | tuple[float, float]
Points = Annotated[list[Point], Meta(max_length=500)]
Weights = Annotated[list[Number], Meta(max_length=28)]
Control = Literal[
    "play",
    "tools",
    "examples",
    "cost",
    "advice",
    "alpha",
    "standardize",
    "features",
    "degree",
    "loss",
    "lambda",
    "weights",
    "optimizer",
    "batch",
    "stop",
    "holdout",
    "seed",
    "runs",
]


class Strict(Struct, forbid_unknown_fields=True, frozen=True):
    pass


class Translations(Strict, frozen=True):
    en: Words = ""
    zh: Words = ""


Text = Words | Translations


class Data(Strict, frozen=True):
    class0: Points = []
    class1: Points = []


class Bounds(Strict, frozen=True):
    min: Number | None = None
    max: Number | None = None


class Answer(Strict, frozen=True):
    value: Number | Words  # a number, or the name of a quantity
    within: Annotated[float, Meta(ge=0, le=1e9)] = 0.001
    hint: Text = ""


class Demonstration(Strict, frozen=True):
    add: Data | None = None
    settings: dict[str, Any] = {}
    weights: Weights | None = None
    play: bool = False


class Task(Strict, frozen=True):
    text: Text
    done: Text = ""
    goal: dict[str, Bounds] = {}
    answer: Answer | None = None
    show: Demonstration | None = None


class Step(Strict, frozen=True):
    title: Text
    text: Text
    data: Words = ""
    settings: dict[str, Any] = {}
    weights: Weights | None = None
    view: dict[str, Any] = {}
    controls: frozenset[Control] = frozenset()
    formulas: Annotated[list[Annotated[str, Meta(max_length=300)]], Meta(max_length=6)] = []
    live: Text = ""
    task: Task | None = None


class LessonFile(Strict, frozen=True):
    title: Text
    step: Annotated[list[Step], Meta(min_length=1, max_length=MOST_STEPS)]
    data: Annotated[dict[str, Data], Meta(max_length=MOST_STEPS)] = {}
