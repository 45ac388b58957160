"""A goal that the student reaches in the scene: one bound, perhaps within so many steps."""

from collections.abc import Callable

from msgspec import structs
from PySide6.QtWidgets import QWidget

from engine.lessons.authoring.writer import SHARES
from engine.lessons.format.quantities import OF_TWO_CLASSES
from engine.lessons.format.schema import Bounds, Task
from engine.lessons.judging.arithmetic import parse_answer
from engine.messages import tr
from gui.look import theme
from gui.widgets.basic import Choices, check_box, label, row
from gui.widgets.form_fields import field, focusable, written


def _goals() -> dict[str, str]:
    return {
        "accuracy": tr("Accuracy at least"),
        "cost": tr("Cost at most"),
        "mistakes": tr("Mistakes at most"),
        "recall": tr("Recall at least"),
        "precision": tr("Precision at least"),
        "holdout_accuracy": tr("Hold-out accuracy at least"),
        "holdout_cost": tr("Hold-out cost at most"),
    }


def _bounds(name: str, value: float | None) -> Bounds:
    return Bounds(min=value) if name in SHARES else Bounds(max=value)


def _limit(name: str, bounds: Bounds) -> float | None:
    return bounds.min if name in SHARES else bounds.max


def fits_form(task: Task) -> bool:
    """A lesson file can set goals that this form has no fields for."""
    names = [name for name in task.goal if name != "step"]
    is_simple = all(each == _bounds(name, _limit(name, each)) for name, each in task.goal.items())
    return is_simple and len(names) == 1 and names[0] in _goals()


class GoalForm(QWidget):
    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.quantity = focusable(Choices(tr("Goal"), _goals(), lambda _: changed()))
        self.quantity.setFixedWidth(theme.current().px(210))
        self.value = field(tr("0.3 or 90%"), changed, 40)
        self.steps = field(tr("any"), changed, 9)
        self.steps.setAccessibleName(tr("Most steps"))
        self.by_training = check_box(
            tr("By training only"), lambda _: changed(), tr("Weights set by hand do not count")
        )
        steps = label(tr("Most steps"), "muted")
        self.setLayout(row(self.quantity, self.value, 6, steps, self.steps, 6, self.by_training))

    def show_task(self, task: Task, class_count: int) -> None:
        goal = task.goal if fits_form(task) else {"accuracy": Bounds()}
        name = next(name for name in goal if name != "step")
        value, steps = _limit(name, goal[name]), goal.get("step", Bounds()).max
        unfit = OF_TWO_CLASSES - {name} if class_count > 2 else set()
        self.quantity.set_options({key: text for key, text in _goals().items() if key not in unfit})
        self.quantity.show_value(name)
        self.value.setText("" if value is None else written(value))
        self.steps.setText("" if steps is None else written(steps))
        self.by_training.setChecked("start" in task.keep or not task.goal)

    def filled(self, task: Task) -> Task:
        """What is no number leaves its bound empty, which saving points out."""
        name = self.quantity.value
        goal = {name: _bounds(name, _number(self.value.text()))}
        if self.steps.text().strip():
            goal["step"] = Bounds(max=_number(self.steps.text()))
        keep = task.keep - {"start"} if task.goal else frozenset({"points"})
        if self.by_training.isChecked():
            keep |= {"start"}
        return structs.replace(task, goal=goal, keep=keep)


def _number(typed: str) -> float | None:
    value = parse_answer(typed)
    return value if value is not None and 0 <= value <= 1e9 else None
