"""Every choice that shapes a run."""

from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, NamedTuple

from engine import limits
from engine.maths.cost import PENALTIES, Cost
from engine.maths.descent import Method
from engine.maths.forms import PLAIN, Form
from engine.maths.losses import LOSSES
from engine.maths.optimizers import OPTIMIZERS
from engine.maths.rules import Rule
from engine.maths.softmax import MULTICLASS
from engine.messages import InputError, not_one_of, tr


class SecondTable(NamedTuple):
    """A test table, whose points were added to the dataset as these rows."""

    name: str
    start: int
    stop: int


@dataclass(frozen=True, slots=True)
class Settings:
    alpha: float = 0.1
    standardize: bool = False
    features: tuple[int, ...] = (0, 1)  # columns of the dataset, in the order of their weights
    categories: tuple[int, ...] = ()  # numeric columns whose values count as levels
    references: tuple[tuple[int, float], ...] = ()  # a column, and the level that has no term
    interactions: tuple[tuple[int, int], ...] = ()  # pairs of columns
    forms: tuple[tuple[int, Form], ...] = ()  # A column that has none here enters as it is.
    where: tuple[Rule, ...] = ()  # Only the rows that meet them all are used.
    degree: int = 1
    loss: str = "cross-entropy"
    lam: float = 0.0
    penalty: str = "l2"
    optimizer: str = "gd"
    batch: int = 0  # 0 is every point
    # The hold-out set is a random share, the rows that meet a rule, or a second table.
    holdout: float = 0.0
    holdout_rule: Rule | None = None
    holdout_table: SecondTable | None = None
    seed: int = 0
    threshold: float = 0.5  # of two classes
    # With three or more classes: the model, and the class that the summary compares the others to.
    multiclass: str = "softmax"
    reference_class: int = 0

    def __post_init__(self) -> None:
        if not 0 < self.alpha <= limits.MAX_ALPHA:
            message = tr("The learning rate alpha must be above 0 and at most {most:g}.")
            raise InputError(message.format(most=limits.MAX_ALPHA))
        if not 0 < self.threshold < 1:
            raise InputError(tr("The threshold must lie between 0 and 1."))
        if not self.features:
            raise InputError(tr("The model needs at least one feature."))
        is_twice = any(len(set(each)) < len(each) for each in (self.features, self.forms))
        if min(self.features) < 0 or is_twice or not all(form.is_sound for _, form in self.forms):
            raise InputError(tr("A feature is not a column, or is chosen twice."))
        pairs = {frozenset(pair) for pair in self.interactions if pair[0] != pair[1]}
        if len(pairs) < len(self.interactions):
            raise InputError(tr("An interaction needs two different columns, and is given once."))
        if sum(map(bool, (self.holdout, self.holdout_rule, self.holdout_table))) > 1:
            raise InputError(tr("The hold-out set is only one of a share, a rule and a table."))
        for name, value, least, most in (
            ("degree", self.degree, 1, limits.MAX_DEGREE),
            ("lambda", self.lam, 0, limits.MAX_LAMBDA),
            ("batch", self.batch, 0, limits.MAX_ROWS),
            ("holdout", self.holdout, 0, limits.MAX_HOLDOUT),
            ("seed", self.seed, 0, limits.MAX_SEED),
            ("reference_class", self.reference_class, 0, limits.MAX_CLASSES - 1),
        ):
            if not least <= value <= most:
                raise setting_out_of_range(name, least, most, value)
        for choice, known in (
            (self.loss, LOSSES),
            (self.penalty, PENALTIES),
            (self.optimizer, OPTIMIZERS),
            (self.multiclass, MULTICLASS),
        ):
            if choice not in known:
                raise not_one_of(choice, known)
        if not self.allows(self.optimizer):
            message = tr("The L1 penalty works with plain descent or Newton, not with “{name}”.")
            raise InputError(message.format(name=self.optimizer))

    def allows(self, optimizer: str) -> bool:
        return self.penalty != "l1" or OPTIMIZERS[optimizer].serves_l1

    @property
    def cost(self) -> Cost:
        return Cost(*_of_the_cost(self))

    @property
    def key(self) -> tuple[object, ...]:
        """All that a result may depend on, beside the dataset and the terms."""
        return self.cost, _of_the_design(self)

    @property
    def holds_out(self) -> bool:
        return bool(self.holdout or self.holdout_rule or self.holdout_table)

    def without_holdout(self) -> "Settings":
        return replace(self, holdout=0.0, holdout_rule=None, holdout_table=None)

    @property
    def method(self) -> Method:
        return Method(OPTIMIZERS[self.optimizer], self.alpha, self.batch, self.seed)

    @property
    def shrinks(self) -> bool:
        """Whether an L1 penalty is at work."""
        return self.penalty == "l1" and self.lam > 0

    @property
    def first_order(self) -> bool:
        """Whether the optimiser takes a learning rate and can work on mini-batches."""
        return OPTIMIZERS[self.optimizer].update is not None

    def forms_of(self, column: int) -> tuple[Form, ...]:
        return tuple(form for each, form in self.forms if each == column) or (PLAIN,)

    def changed(self, **changes: Any) -> "Settings":
        """Powers differ so much in size that leaving degree 1 also turns standardising on."""
        if changes.get("degree", 1) > 1 and self.degree == 1:
            changes.setdefault("standardize", True)
        return replace(self, **changes)

    def differences(self, other: "Settings") -> list[str]:
        names = (field.name for field in fields(self))
        return [name for name in names if getattr(self, name) != getattr(other, name)]


def setting_out_of_range(name: str, least: float, most: float, value: object) -> InputError:
    message = tr("The setting “{name}” must be from {least} to {most}, not {value}.")
    return InputError(message.format(name=name, least=least, most=most, value=value))


_COST = [field.name for field in fields(Cost)]
# A setting is part of every key unless it is excused here, so a new one cannot be forgotten.
_LEAVE_THE_OPTIMUM_ALONE = ("alpha", "optimizer", "batch", "threshold")
_SUMMED_UP_BY_THE_TERMS = (
    "features",
    "categories",
    "references",
    "interactions",
    "forms",
    "degree",
)
_ELSEWHERE = (*_COST, *_LEAVE_THE_OPTIMUM_ALONE, *_SUMMED_UP_BY_THE_TERMS)
_of_the_cost = attrgetter(*_COST)
_of_the_design = attrgetter(
    *(each.name for each in fields(Settings) if each.name not in _ELSEWHERE)
)
