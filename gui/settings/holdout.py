"""Testing the model on points that it has not seen: the hold-out set, and cross-validation."""

from contextlib import suppress

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.analysis.refitting.folds import fold_count
from engine.limits import MAX_HOLDOUT
from engine.messages import InputError, tr
from engine.problem.holding_out import with_share, with_test_rule
from engine.wording.folds import fold_notes, holdout_counts
from engine.wording.names import describe_setting
from engine.wording.numbers import decimals, percent, short
from gui.notices import telling_refusals
from gui.settings.section import Section, titled
from gui.settings.term_changes import TermChanges
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.basic import (
    Choices,
    ShortLabel,
    button,
    check_box,
    column,
    holder,
    label,
    row,
    say,
)
from gui.widgets.number_field import NumberField
from gui.widgets.rule_field import RuleField
from gui.widgets.slider import Slider
from gui.widgets.slow_job import SlowJob


class HoldoutSection(Section):
    table_wanted = Signal()

    def __init__(self, session: Session, analyses: Analyses, changes: TermChanges) -> None:
        super().__init__(session)
        self._changes = changes
        self._shown: object = None
        self._kind = "share"  # on show. It is "rule" before there is one, while that is typed.
        tip = tr("These points are drawn hollow and never trained on, so they show overfitting.")
        self.kind = Choices(tr("Hold-out set"), {}, self._choose_kind, tip)
        self.share = NumberField(tr("Share (%)"), self._type_share, tip)
        self.slider = Slider(tr("Share (%)"), self._slide, tip)
        self.rule = RuleField()
        self.rule.finished.connect(self._take_rule)
        self.rule.edited.connect(session.request_frame)
        self.table_name = ShortLabel()
        self.other_table = button(tr("Change…"), self.table_wanted.emit, small=True)
        self.other_table.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._controls: dict[str, QWidget] = {
            "share": holder(column(titled(self.share), self.slider, spacing=3)),
            "table": holder(row(self.table_name, self.other_table)),
            "rule": self.rule,
        }
        self.counts = label(tone="muted", wrap=True)
        self.seed = NumberField(
            tr("Seed"),
            lambda seed: session.change(seed=seed),
            tr("Decides the random share, the folds and the order of mini-batches"),
            whole=True,
        )
        self.validation = CrossValidationRows(session, analyses)
        self.add("holdout", self.kind, *self._controls.values(), self.counts)
        self.add("folds", self.validation)
        self.add("seed", titled(self.seed))

    def refresh(self) -> None:
        problem = self.session.problem
        settings, columns = problem.settings, problem.dataset.names.columns
        rule, table = settings.holdout_rule, settings.holdout_table
        if (shown := (columns, settings.holdout, rule, table)) != self._shown:
            self._shown, self._kind = shown, "rule" if rule else "table" if table else "share"
            if rule:
                self.rule.show_rule(rule, columns)
            else:
                self.rule.show_columns(columns)
        kinds = {
            "share": tr("A random share"),
            "table": tr("A second file") if table else tr("A second file…"),
            "rule": tr("Rows by a rule"),
        }
        if self.session.points_locked and not table:
            del kinds["table"]
        self.kind.set_options(kinds)
        self.kind.show_value(self._kind)
        self.parts["holdout"].setEnabled(not (self.session.points_locked and table))
        for kind, control in self._controls.items():
            control.setVisible(kind == self._kind)
        self.share.show_text(short(100 * settings.holdout))
        self.slider.show_share(2 * settings.holdout)
        self.table_name.show_text(table.name if table else "")
        say(self.counts, self._in_force() if settings.holds_out else "")
        self.validation.refresh()
        self.seed.show_text(str(settings.seed))
        has_folds = isinstance(self.session.view.metrics.folds, int)
        self.parts["seed"].setEnabled(
            bool(settings.holdout or has_folds or (settings.batch and settings.first_order))
        )

    def _in_force(self) -> str:
        """A rule that is half typed, or was refused, has not replaced the set before it."""
        problem, typed = self.session.problem, None
        settings, counts = problem.settings, holdout_counts(problem)
        with suppress(InputError):
            typed = self.rule.rule()
        if self._kind != "rule" or (typed and typed == settings.holdout_rule):
            return counts
        name = next(n for n in ("holdout", "holdout_rule", "holdout_table") if getattr(settings, n))
        return tr("Still {setting}.").format(setting=describe_setting(problem, name)) + f" {counts}"

    def _choose_kind(self, kind: str) -> None:
        if kind == "table":
            self.table_wanted.emit()
        else:
            self._kind = kind
            if kind == "share":
                self._changes.make(with_share, self.session.problem.settings.holdout)
        self.refresh()
        if kind == "rule":
            self.rule.setFocus()

    def _type_share(self, percent: float) -> None:
        if not 0 <= percent <= 100 * MAX_HOLDOUT:
            raise InputError(
                tr("The share must be from 0 to {most:g}%.").format(most=100 * MAX_HOLDOUT)
            )
        self._changes.make(with_share, percent / 100)

    def _slide(self, place: float, gesture: object) -> None:
        self._changes.make(with_share, round(place / 2, 2), gesture=gesture)

    def _take_rule(self) -> None:
        rule = None
        with telling_refusals(self):
            rule = self.rule.rule()
        if rule:
            self._changes.make(with_test_rule, rule)
            if self.rule.number.hasFocus():
                self.window().setFocus()  # Space is Play again.


class CrossValidationRows(QWidget):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session, self._analyses = session, analyses
        self.folds = NumberField(
            tr("Cross-validation folds"),
            lambda folds: session.set_view(folds=folds),
            tr(
                "Deals the training points into so many folds, and tests each on the optimum of "
                "the others. 5 or 10 is usual."
            ),
            whole=True,
            blank=(tr("off"), lambda: session.set_view(folds=None)),
            width=60,
        )
        self.one_out = check_box(
            tr("Leave one out"),
            lambda on: session.set_view(folds="all" if on else None),
            tr("Cross-validate with a fold for each training point"),
        )
        self.job = SlowJob(analyses.cross_validations, "")
        self.result, self.note = label(wrap=True), label(tone="muted", wrap=True)
        self.result.setToolTip(
            tr("Over all training points, each under a fit that has not seen it")
        )
        parts = titled(self.folds), self.one_out, self.job, self.result, self.note
        self.setLayout(column(*parts, spacing=3))

    def refresh(self) -> None:
        wanted = self._session.view.metrics.folds
        self.folds.show_text(f"{wanted:,}" if isinstance(wanted, int) else "")
        self.folds.setPlaceholderText(tr("all") if wanted else tr("off"))
        self.one_out.setChecked(wanted == "all")
        if wanted and self.isVisible():
            result, note = self._findings(wanted)
        else:
            result = note = ""
            self._analyses.cross_validations.forget()
        self.job.refresh()
        say(self.result, result)
        say(self.note, note)

    def hideEvent(self, event: QEvent) -> None:
        self._analyses.cross_validations.cancel()

    def _findings(self, wanted: int | str) -> tuple[str, str]:
        problem = self._session.problem
        try:
            folds = fold_count(problem, wanted)
        except InputError as error:
            self._analyses.cross_validations.forget()
            return "", str(error)
        if (found := self._analyses.cross_validation(problem, folds)) is None:
            return "", ""
        figures = tr("J = {cost}, accuracy {accuracy}")
        text = figures.format(cost=decimals(found.cost), accuracy=percent(found.accuracy))
        return text, " ".join(fold_notes(found))
