"""Beneath the data plot: the values of the slice, or the probe's values and their sum."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.analysis.scoring.prediction import Extent, Working, work_out
from engine.analysis.statistics.summary import NoSummary, Summary
from engine.analysis.viewing.slices import Slice
from engine.maths.model import Model
from engine.messages import shortened, tr
from engine.wording.class_working import ClassWorking
from engine.wording.coefficients import why_no_summary
from engine.wording.equations import score_name
from engine.wording.prediction import chain, interval_words, outside_words, summands_of
from gui.look import theme
from gui.panels.data.predict.case_fields import CaseFields
from gui.panels.data.predict.probe_chain import ProbeChain
from gui.state.analyses import Analyses
from gui.state.following import follow, followed
from gui.state.session import Session
from gui.widgets.basic import column, holder, icon_button, label, row
from gui.widgets.snug_area import SnugArea
from gui.widgets.sum_table import SumTable

QUICK_WORK = 30_000
TITLED_FROM = 330  # pixels; in less, the fields need all the room
PLOT_ROOM = 230  # pixels that the plot above keeps, or half of a lower page


class CasePane(QWidget):
    """The probe lies on the slice, so one set of fields serves both."""

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session, self._analyses = session, analyses
        self._shown: object = None
        self._worked_out: object = None
        self._slice: Slice | None = None
        self.title, self.fields = label(bold=True), CaseFields(session)
        self.usual = icon_button(
            "reset", tr("Back to the mean or commonest level"), lambda: session.set_view(values=())
        )
        self.remove = icon_button(
            "close", tr("Remove the probe"), lambda: session.set_view(probe=False)
        )
        self.sum = SumTable(tr("The sum, term by term"), ruled=3, pinned=1)  # b
        self.outcome = ProbeChain()
        self.each_class = SumTable(tr("From each score to its probability"), ruled=1)
        self.each_class.setToolTip(tr("Click a class to see the sum of its z"))
        self.each_class.clicked.connect(lambda label: follow(session, label=label))
        self.each_class.hide()
        top, table = row(self.title, self.fields, self.usual, spacing=4), row(self.sum, self.remove)
        top.setStretch(1, 1)
        self.title.setFixedHeight(self.usual.sizeHint().height())
        for layout, each in ((top, self.title), (top, self.usual), (table, self.remove)):
            layout.setAlignment(each, Qt.AlignmentFlag.AlignTop)
        self.working = SnugArea(holder(column(table, self.each_class, self.outcome, spacing=4)))
        self.working.hide()
        self.setLayout(column(top, self.working, spacing=6, margins=(8, 3, 2, 0)))
        self.hide()

    def leave_room_for_plot(self, page_height: int) -> None:
        """Past this height the sum scrolls."""
        self.setMaximumHeight(page_height - min(page_height // 2, PLOT_ROOM))

    def refresh(self) -> None:
        session, pointer = self._session, self._session.pointer
        state = session.problem, session.view, pointer.is_predicting, pointer.is_placing_probe
        if state != self._shown:
            self._shown, self._slice = state, session.slice
            self._show_fields(self._slice)
        if self._slice and not self.working.isHidden():
            self._work_out(self._slice)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.title.setVisible(self.width() > theme.current().px(TITLED_FROM))

    def _show_fields(self, view: Slice) -> None:
        session, options = self._session, self._session.view
        # While the probe is first put down, the plot must keep its size.
        has_probe = (
            not self.working.isHidden() if session.pointer.is_placing_probe else options.data.probe
        )
        is_predicting = has_probe or session.pointer.is_predicting
        features = list(view.terms.features) if is_predicting else view.fixed
        self.title.setText(tr("Predict") if is_predicting else tr("Held at"))
        self.title.setToolTip(tr("The plot is a slice through the model, at these values"))
        self.usual.setEnabled(bool(options.data.values))
        self.fields.show_values(features, view.at)
        self.setVisible(bool(features))
        if has_probe == self.working.isHidden():
            self.working.setVisible(has_probe)
            self.outcome.start_afresh()

    def _work_out(self, view: Slice) -> None:
        session, extents = self._session, self._analyses.extents
        problem, key = session.problem, session.problem.cost_key()
        summary, is_fresh = self._analyses.summary(problem)
        extents.ask(key, lambda _: Extent.of(problem), quick=problem.work < QUICK_WORK)
        model, case = session.snapshot.model.with_terms(problem.terms), np.array(view.at)
        state = model, self._shown, summary, is_fresh
        is_behind = extents.key != key or model.class_count != problem.class_count
        if is_behind or state == self._worked_out:
            return
        self._worked_out, interval = state, ""
        if (working := work_out(problem, model, case, None)) is None:
            return
        if isinstance(summary, Summary):
            best = work_out(problem, summary.model, case, summary)
            interval = (
                interval_words(best, is_fresh and summary.is_reached_by(model)) if best else ""
            )
        elif isinstance(summary, NoSummary):
            interval = why_no_summary(summary, problem.terms)
        self._show_sums(model, working)
        texts = chain(working, problem.dataset.names), interval, outside_words(working, model)
        self.outcome.show_texts(*texts, may_grow=not session.pointer.is_placing_probe)

    def _show_sums(self, model: Model, working: Working) -> None:
        problem, (label, _) = self._session.problem, followed(self._session)
        has_more = problem.class_count > 2
        score = shortened(score_name(problem.dataset.names, label), 14) if has_more else ""
        summands = summands_of(model, working, label)
        self.sum.show_columns(
            (score, tr("weight"), tr("× value"), tr("z = sum of")),
            [each._replace(term=shortened(each.term, 26)) for each in summands],
        )
        self.each_class.setVisible(has_more)
        if has_more:
            heads, columns = ClassWorking.of_case(problem, working.scores)
            self.each_class.show_columns(heads, columns, problem.class_count, label)
