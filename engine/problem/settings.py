"""Every choice that shapes a run."""

from dataclasses import dataclass, fields, replace
from typing import Any

from engine import limits
from engine.maths.losses import LOSSES
from engine.maths.optimizers import OPTIMIZERS
from engine.messages import InputError, not_one_of, tr


@dataclass(frozen=True, slots=True)
class Settings:
    alpha: float = 0.1
    standardize: bool = False
    features: int = 2
    degree: int = 1
    loss: str = "cross-entropy"
    lam: float = 0.0
    optimizer: str = "gd"
    batch: int = 0  # 0 is every point
    holdout: float = 0.0
    seed: int = 0
    threshold: float = 0.5

    def __post_init__(self) -> None:
        if not 0 < self.alpha <= limits.MAX_ALPHA:
            message = tr("The learning rate alpha must be above 0 and at most {most:g}.")
            raise InputError(message.format(most=limits.MAX_ALPHA))
        if not 0 < self.threshold < 1:
            raise InputError(tr("The threshold must lie between 0 and 1."))
        for name, value, least, most in (
            ("features", self.features, 1, 2),
            ("degree", self.degree, 1, limits.MAX_DEGREE),
            ("lambda", self.lam, 0, limits.MAX_LAMBDA),
            ("batch", self.batch, 0, limits.MAX_ROWS),
            ("holdout", self.holdout, 0, limits.MAX_HOLDOUT),
            ("seed", self.seed, 0, limits.MAX_SEED),
        ):
            if not least <= value <= most:
                message = tr("The setting “{name}” must be from {least} to {most}, not {value}.")
                raise InputError(message.format(name=name, least=least, most=most, value=value))
        for choice, known in ((self.loss, LOSSES), (self.optimizer, OPTIMIZERS)):
            if choice not in known:
                raise not_one_of(choice, known)

    @property
    def terms(self) -> tuple[int, int]:
        return self.features, self.degree

    @property
    def first_order(self) -> bool:
        return OPTIMIZERS[self.optimizer].first_order

    def uses_batches(self, count: int) -> bool:
        return self.first_order and 0 < self.batch < count

    def changed(self, **changes: Any) -> "Settings":
        """Powers differ so much in size that leaving degree 1 also turns standardising on."""
        if changes.get("degree", 1) > 1 and self.degree == 1:
            changes.setdefault("standardize", True)
        return replace(self, **changes)

    def differences(self, other: "Settings") -> list[str]:
        names = (field.name for field in fields(self))
        return [name for name in names if getattr(self, name) != getattr(other, name)]
