"""The shape of a lesson file, as msgspec checks it. See docs/writing-a-lesson.md.

These names and defaults belong to the format and never change. `scene` maps them to the app's.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, defstruct, field

from engine.limits import MAX_CLASSES, MAX_PARAMETERS
from engine.view import OPTIONS, PanelName, Range

MOST_STEPS = 100
MOST_CHOICES = 6
MOST_POINTS = 5_000  # in a class
MOST_FORMULAS = 6
LONGEST_FORMULA = 300
LONGEST_TEXT = 1_500
LONGEST_STARTER = 10_000
LONGEST_TABLE = 500_000  # characters

Words = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Formula = Annotated[str, Meta(max_length=LONGEST_FORMULA)]
Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
# msgspec misreads the bounds of a float in a union with a tuple. The data set checks these.
Point = float | tuple[float, float]
Points = Annotated[list[Point], Meta(max_length=MOST_POINTS)]
Weights = Annotated[list[Number], Meta(max_length=MAX_PARAMETERS)]
# By its name, or by its place among the data's feature columns, counted from 1.
ColumnName = Words | int
ColumnNames = Annotated[list[ColumnName], Meta(max_length=200)]
Cells = Annotated[list[tuple[ColumnName, Words | float]], Meta(max_length=200)]  # column, value
Function = Literal[
    "sigmoid",
    "compute_cost",
    "compute_gradient",
    "gradient_descent",
    "compute_cost_vectorised",
    "compute_gradient_vectorised",
]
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
    "penalty",
    "multiclass",
    "weights",
    "optimizer",
    "batch",
    "stop",
    "holdout",
    "folds",
    "seed",
    "runs",
]


class LessonPart(Struct, forbid_unknown_fields=True, frozen=True, omit_defaults=True):
    pass


class Translations(LessonPart, frozen=True):
    en: Words = ""
    zh: Words = ""
    plain: Words = ""  # in place of both: shown as typed, with no markup and no live numbers


Text = Words | Translations


class ClassPoints(LessonPart, frozen=True):
    class0: Points = []
    class1: Points = []
    class2: Points = []
    class3: Points = []
    class4: Points = []
    class5: Points = []
    class6: Points = []
    class7: Points = []
    class8: Points = []
    class9: Points = []
    class10: Points = []
    class11: Points = []

    @property
    def points(self) -> dict[int, list[Point]]:
        """Of each class that has any."""
        every = (getattr(self, f"class{label}") for label in range(MAX_CLASSES))
        return {label: points for label, points in enumerate(every) if points}


class DataColumn(LessonPart, frozen=True):
    name: Words = ""
    levels: Annotated[list[Words], Meta(max_length=10_000)] = []
    unit: Words | None = None
    decimal: Annotated[str, Meta(pattern="^[.,]$", max_length=1)] | None = None


class Data(ClassPoints, frozen=True):
    """Points by class, a table to be read as a file is, or rows of exact numbers."""

    example: Words = ""  # to be shown under other names
    names: Annotated[dict[str, Text], Meta(max_length=1_000)] = {}  # of columns and levels
    table: Annotated[str, Meta(max_length=LONGEST_TABLE)] = ""
    y: Words = ""  # the table's label column
    positive: Words = ""
    count: Words = ""
    axes: Annotated[list[Text], Meta(max_length=2)] = []  # of points; a table has its header
    classes: Annotated[tuple[Text, ...], Meta(min_length=2, max_length=MAX_CLASSES)] | None = None
    credit: Words = ""
    columns: Annotated[list[DataColumn], Meta(max_length=1_000)] = []
    rows: Annotated[str, Meta(max_length=LONGEST_TABLE)] = ""  # a number a column, then the class
    removed: list[int] = []  # rows, from 1, that only keep their place in the hold-out's draw
    drawn: bool = False  # the rows are points of the canvas, not cases of a table
    yes_no: bool = False  # a table's 0/1 columns get no powers, as in an opened table
    missing: Annotated[list[Words], Meta(max_length=1_000)] = []
    label_position: Annotated[int, Meta(ge=0)] | None = None
    labelling: tuple[Words, Words, Words, tuple[Words, ...], Words, tuple[Words, ...]] | None = None


class StepSettings(LessonPart, frozen=True):
    """None leaves a setting as the data has it."""

    alpha: float | None = None
    standardize: bool | None = None
    features: int | ColumnNames | None = None  # a number means that many, from the first
    categories: ColumnNames | None = None
    references: Cells | None = None
    interactions: Annotated[list[tuple[ColumnName, ColumnName]], Meta(max_length=200)] | None = None
    forms: Annotated[list[Words], Meta(max_length=200)] | None = None  # such as "log(weight)"
    where: Annotated[list[Words], Meta(max_length=200)] | None = None  # such as "year > 79"
    degree: int | None = None
    loss: Words | None = None
    lam: float | None = None
    penalty: Words | None = None
    optimizer: Words | None = None
    batch: int | None = None
    holdout: float | None = None
    holdout_rule: Words | None = None
    holdout_table: tuple[Words, int, int] | None = None  # a name, and its first and last row
    seed: int | None = None
    threshold: float | None = None
    multiclass: Words | None = None
    reference_class: int | None = None


_AppView: Any = defstruct("_AppView", OPTIONS, bases=(LessonPart,))


class StepView(_AppView):  # type: ignore[misc]
    """Every option of `engine.view`. These start otherwise in a lesson, or name their columns."""

    panel: PanelName | None = None
    data_range: Range | None = None
    data_axes: Annotated[list[ColumnName], Meta(max_length=2)] = field(default_factory=list)
    curves_by: ColumnName | None = None
    values: Cells = field(default_factory=list)
    show_optimum: bool | Literal["near"] = False
    weights_row: Annotated[int, Meta(ge=0, lt=MAX_PARAMETERS)] = 0


class Bounds(LessonPart, frozen=True):
    min: Number | None = None
    max: Number | None = None
    outside: bool = False  # holds where the bounds do not


Condition = dict[str, Bounds]  # by quantity; all must hold


class Answer(LessonPart, frozen=True):
    value: Number | Words = ""  # a number, or the name of a quantity; a copy for students has none
    within: Annotated[float, Meta(ge=0, le=1e9)] = 0.001
    hint: Text = ""


class WrongNumber(LessonPart, frozen=True):
    value: Number | Words
    reply: Text
    within: Annotated[float, Meta(ge=0, le=1e9)] | None = None  # None is the answer's


class Choice(LessonPart, frozen=True):
    text: Text
    reply: Text = ""
    right: bool = False


Choices = Annotated[list[Choice], Meta(max_length=MOST_CHOICES)]


class Note(LessonPart, frozen=True):
    """Words for one state of the scene."""

    when: Condition
    text: Text


Notes = Annotated[list[Note], Meta(max_length=12)]


class Demonstration(LessonPart, frozen=True):
    add: ClassPoints | None = None
    settings: StepSettings = StepSettings()
    weights: Weights | None = None
    play: bool = False


class Task(LessonPart, frozen=True):
    text: Text
    done: Text = ""
    hint: Text = ""
    goal: Condition = {}
    keep: frozenset[Literal["start", "points"]] = frozenset()
    show: Demonstration | None = None
    note: Notes = []  # while the goal is unmet
    ending: Notes = []  # in place of `done`
    answer: Answer | None = None
    wrong: Annotated[list[WrongNumber], Meta(max_length=12)] = []
    choice: Choices = []
    code: Function | Literal[""] = ""  # to be written in the Code tab
    starter: Annotated[str, Meta(max_length=LONGEST_STARTER)] = ""  # the code to begin from

    @property
    def kind(self) -> str:
        """In a copy for students, a goal is the task that has nothing else."""
        if self.code:
            return "code"
        return "answer" if self.answer else "choice" if self.choice else "goal"

    @property
    def most_steps(self) -> float | None:
        steps = self.goal.get("step", Bounds())
        return None if steps.outside else steps.max


class Prediction(LessonPart, frozen=True):
    text: Text
    choice: Choices
    hide_panel: bool = False  # where it would give the answer away


class Step(LessonPart, frozen=True):
    title: Text
    text: Text
    data: Words = ""
    settings: StepSettings = StepSettings()
    weights: Weights | None = None
    view: StepView = StepView()
    controls: frozenset[Control] = frozenset()
    formulas: Annotated[list[Formula], Meta(max_length=MOST_FORMULAS)] = []
    code: Text = ""
    live: Text = ""
    read_off: bool = False  # Pointing at the plot gives z and P even while a question is open.
    predict: Prediction | None = None
    task: Task | None = None


class LessonFile(LessonPart, frozen=True):
    title: Text
    step: Annotated[list[Step], Meta(min_length=1, max_length=MOST_STEPS)]
    data: Annotated[dict[str, Data], Meta(max_length=MOST_STEPS)] = {}
    assignment: bool = False
    for_students: bool = False  # It has no answers, and gives no verdicts.
