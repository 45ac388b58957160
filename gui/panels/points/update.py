"""Each link from a column's total to the next θ, with the live numbers.

The results are those of the optimiser itself. Only the words around them are written here.
"""

from collections.abc import Callable

import numpy as np

from engine.maths import optimizers
from engine.maths.arrays import Floats
from engine.maths.descent import advance
from engine.maths.lasso import shrink
from engine.messages import tr
from engine.problem.problem import Problem
from engine.runs.snapshot import Evaluation, Snapshot
from engine.wording.names import optimizer_titles
from engine.wording.numbers import number, short
from gui.panels.points.totals import Totals, digits_lost
from gui.panels.points.working import Lines
from gui.state.following import Followed

FEW = 3  # parameters: so many fit at once


def is_direct(problem: Problem) -> bool:
    """Whether each total goes straight into one line of update, with room to show them all."""
    settings = problem.settings
    is_plain = settings.method.optimizer.update is optimizers.plain
    return is_plain and not (settings.standardize or settings.lam) and problem.terms.count < FEW


def update_lines(snapshot: Snapshot, evaluation: Evaluation, followed: Followed) -> Lines:
    """For each of the class's parameters if the update is direct; else for the one followed."""
    with np.errstate(all="ignore"):
        if not is_direct(snapshot.problem):
            return _Links(snapshot, evaluation, followed).lines()
        headings = [tr("Next update"), "θ − α·∂J/∂θ", ""]
        each = (followed._replace(term=term) for term in range(snapshot.problem.terms.count + 1))
        return [(headings[n.term], _Links(snapshot, evaluation, n).plain_step()) for n in each]


def _text(value: float, digits: int = 5) -> str:
    return number(float(value), digits)


def _operand(value: float, digits: int = 5) -> str:
    text = _text(value, digits)
    return f"({text})" if value < 0 else text


class _Links:
    """For one parameter. A prime marks it in standard units."""

    def __init__(self, snapshot: Snapshot, evaluation: Evaluation, followed: Followed) -> None:
        self.problem, self.evaluation, self.term = snapshot.problem, evaluation, followed.term
        size = self.problem.terms.count + 1
        # Its place in θ, and that of its class's b.
        self.index = index = followed.label * size + self.term
        self.bias = followed.label * size + size - 1
        self.settings, self.state = snapshot.problem.settings, evaluation.state
        self.totals = Totals.of(snapshot, evaluation)
        self.name = snapshot.problem.terms.parameter_names[self.term]
        self.moved = f"{self.name}′" if self.settings.standardize else self.name
        self.is_bias = index == self.bias
        self.alpha = short(self.settings.alpha, 5)
        self.gradient = float(self.totals.gradient[index])

        method, state = self.settings.method, self.state
        if update := method.optimizer.update:
            alpha = np.array(method.alpha)
            self.after, self.memory = update(state.theta, self.totals.gradient, alpha, state.memory)
        else:
            self.after = advance(self.problem.objective, method, state, 1).end.theta
        self.now, self.next = float(state.theta[index]), float(self.after[index])
        # L1 shrinks what the optimiser gives. Newton's step has it built in.
        shrinkage, self.shrinks_by = self.problem.objective.shrinkage, 0.0
        if update and shrinkage is not None:
            self.after = shrink(self.after, method.alpha * shrinkage)
            self.shrinks_by = method.alpha * float(shrinkage[index])

    def lines(self) -> Lines:
        lines = self._total()
        if self.settings.standardize:
            lines += self._standardise()
        if self.settings.lam and not (self.is_bias or self.settings.shrinks):
            lines += self._penalty()
        lines += self._optimise()
        if self.shrinks_by:
            lines += self._shrink()
        if self.settings.standardize:
            lines += self._back_to_units()
        return lines

    def plain_step(self) -> str:
        return self._step(f"{self.alpha} × ({_text(self.gradient)})")

    def _step(self, change: str) -> str:
        return f"{self.moved} ← {_text(self.now)} − {change} = {_text(self.next)}"

    @property
    def _digits(self) -> int:
        """Standardising subtracts nearly equal numbers where the mean dwarfs the spread."""
        return 5 + max(digits_lost(self.evaluation.scaling))

    def _total(self) -> Lines:
        batch, heading = self.evaluation.batch, tr("Total")
        if batch is not None:
            heading = tr("Batch of {size:,}").format(size=len(batch))
        total = _text(self.totals.shares[self.index], self._digits)
        return [(heading, f"g = Σ ∂{self.name} = {total}")]

    def _standardise(self) -> Lines:
        scaling, index, heading = self.evaluation.scaling, self.index, tr("Standardise")
        if self.is_bias:
            return [(heading, f"b′ = b + Σ w·μ = {self._shifted(self.state.theta, back=False)}")]
        if not scaling.varies[self.term]:
            return [(heading, tr("This term never varies, so g ← 0"))]
        shares, digits = self.totals.shares, self._digits
        mean = _operand(scaling.mean[self.term], digits)
        spread = _text(scaling.deviation[self.term])
        centred = f"{_text(shares[index], digits)} − {mean} × {_operand(shares[self.bias], digits)}"
        scaled = _text(self.totals.scaled[index])
        weight = _text(self.now / scaling.deviation[self.term])
        return [
            (heading, f"g ← (g − μ·Σ∂b) / sd = ({centred}) / {spread} = {scaled}"),
            ("", f"{self.moved} = {self.name}·sd = {weight} × {spread} = {_text(self.now)}"),
        ]

    def _penalty(self) -> Lines:
        rate = f"{short(self.settings.lam, 5)} / {self.evaluation.count:,}"
        sums = f"{_text(self.totals.scaled[self.index])} + {rate} × {_operand(self.now)}"
        return [(tr("Penalty"), f"g ← g + λ/m·{self.moved} = {sums} = {_text(self.gradient)}")]

    def _shrink(self) -> Lines:
        amount, lam = _text(self.shrinks_by), short(self.settings.lam, 5)
        if shrunk := float(self.after[self.index]):
            sums = f"{_text(self.next)} {'−' if shrunk > 0 else '+'} {amount}"
            result = f"{self.moved} ← {sums} = {_text(shrunk)}"
        else:
            text = tr("|{weight}| ≤ {amount}, so it stops at 0: {name} ← 0")
            result = text.format(weight=_text(self.next), amount=amount, name=self.moved)
        rate = f"αλ/m = {self.alpha} × {lam} / {self.evaluation.count:,} = {amount}"
        return [(tr("L1 shrinks"), rate), ("", result)]

    def _optimise(self) -> Lines:
        optimizer = self.settings.method.optimizer
        if optimizer.update is optimizers.plain:
            return [(tr("Next update"), self.plain_step())]
        in_words: dict[object, Callable[[], list[str]]] = {
            optimizers.momentum: self._momentum,
            optimizers.adam: self._adam,
            None: self._newton,
        }
        *sums, change = in_words.get(optimizer.update, self._any_rule)()
        titles = [optimizer_titles()[self.settings.optimizer], *[""] * len(sums)]
        return [*zip(titles, sums, strict=False), (tr("Next update"), self._step(change))]

    # Each of these gives its sums, and last what is taken from the parameter.

    def _momentum(self) -> list[str]:
        old, new = self._remembered("v")
        sums = f"0.9 × {_operand(old)} + {_operand(self.gradient)}"
        return [f"v ← 0.9·v + g = {sums} = {_text(new)}", f"{self.alpha} × {_operand(new)}"]

    def _adam(self) -> list[str]:
        (old_v, v), (old_s, s), (_, t) = map(self._remembered, "vst")
        v_hat, s_hat, g = v / (1 - 0.9**t), s / (1 - 0.999**t), _operand(self.gradient)
        return [
            f"v ← 0.9 × {_operand(old_v)} + 0.1 × {g} = {_text(v)}",
            f"s ← 0.999 × {_text(old_s)} + 0.001 × {g}² = {_text(s)}",
            # There is no v with a hat, and Qt can put a separate hat on the line above.
            f"v′ = {_text(v)} / (1 − 0.9^{t:.0f}) = {_text(v_hat)}",
            f"s′ = {_text(s)} / (1 − 0.999^{t:.0f}) = {_text(s_hat)}",
            f"{self.alpha} × {_operand(v_hat)} / (√{_text(s_hat)} + 1e−8)",
        ]

    def _newton(self) -> list[str]:
        gradient, step = self.state.gradient, self.now - self.next
        if self.settings.shrinks:
            text = tr("The way to the bottom of its bowl, with L1's creases added, is {step}")
            return [text.format(step=_text(step)), _operand(step)]
        try:
            row = np.linalg.inv(self.problem.objective.hessian(self.state.theta))[self.index]
        except np.linalg.LinAlgError:
            row = np.full(len(gradient), np.nan)
        if not np.isclose(row @ gradient, step, rtol=1e-4, atol=1e-12):
            text = tr("H⁻¹·∇J, with H adjusted so that the cost falls, gives {step}")
            return [text.format(step=_text(step)), _operand(step)]
        if len(row) > FEW or np.abs(row) @ np.abs(gradient) > 100 * abs(step):
            text = tr("Its row of H⁻¹, times the whole gradient ∇J, gives {step}")
            return [text.format(step=_text(step)), _operand(step)]
        products = (f"{_operand(h)} × {_operand(g)}" for h, g in zip(row, gradient, strict=True))
        return [f"H⁻¹·∇J = {' + '.join(products)} = {_text(row @ gradient)}", _operand(step)]

    def _any_rule(self) -> list[str]:
        """All that is known of a rule without words of its own: what it remembers, and its step."""
        text = tr("{name} goes from {old} to {new}")
        changes = {name: map(_text, self._remembered(name)) for name in self.memory}
        sums = [text.format(name=name, old=old, new=new) for name, (old, new) in changes.items()]
        step = self.now - self.next
        return [*sums, tr("Its rule turns g into {step}").format(step=_text(step)), _operand(step)]

    def _remembered(self, name: str) -> tuple[float, float]:
        """Before and after this step."""
        return float(self.state.memory[name][self.index]), float(self.memory[name][self.index])

    def _back_to_units(self) -> Lines:
        heading = tr("Data's units")
        if self.is_bias:
            return [(heading, f"b = b′ − Σ w·μ = {self._shifted(self.after, back=True)}")]
        weight, spread = self.after[self.index], self.evaluation.scaling.deviation[self.term]
        sums = f"{_text(weight)} / {_text(spread)} = {_text(weight / spread)}"
        return [(heading, f"{self.name} = {self.moved} / sd = {sums}")]

    def _shifted(self, theta: Floats, back: bool) -> str:
        """Centring the terms moves b by Σ w·μ."""
        standard, plain = theta[self.bias], self.evaluation.scaling.to_parameters(theta)[self.bias]
        shift, plain_text = _operand(standard - plain, self._digits), _text(plain, self._digits)
        if back:
            return f"{_text(standard)} − {shift} = {plain_text}"
        return f"{plain_text} + {shift} = {_text(standard)}"
