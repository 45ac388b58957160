"""The Points panel: the table, and beneath it the sums that lead to the next step."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel

from engine.analysis.scoring.pointwise import Pointwise
from engine.messages import shortened, tr
from engine.runs.snapshot import Snapshot
from engine.wording.class_working import ClassWorking
from engine.wording.names import class_names
from gui.look import theme
from gui.panels.points.lines import MARGIN, LinesView, font_for, indent_for
from gui.panels.points.table import PointsTable
from gui.panels.points.update import is_direct, update_lines
from gui.panels.points.working import Lines, cost_lines
from gui.state.analyses import Analyses
from gui.state.following import Followed, follow, followed
from gui.state.session import Session
from gui.widgets.basic import Choices, column, holder, label, row, scroll_area
from gui.widgets.sum_table import SumTable
from gui.widgets.widget_panel import WidgetPanel


class PointsPanel(WidgetPanel):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session, self._analyses = session, analyses
        self.least_exported_width = theme.current().px(600)  # Half a slide holds too few columns.
        self.table = PointsTable(session, analyses, self._follow)
        self.cost = LinesView(tr("From the likelihood to the cost"))
        self.links = LinesView(tr("From the totals to the next step"))
        self.each_class = SumTable(tr("One point, class by class"), ruled=1)
        self.each_class.clicked.connect(self._follow_class)
        self._spelt_out: int | None = None  # the lasting row of the point last hovered
        self._class_title, self.chosen_class = _chooser(
            tr("Class k"), self._follow_class, tr("The class whose z, error and gradient are shown")
        )
        self._title, self.followed = _chooser(
            tr("Next step for"), self._follow, tr("Or click a total in the table")
        )
        self.chosen_class.setMinimumContentsLength(9)
        self.followed.setMinimumContentsLength(14)
        choosers = self._class_title, self.chosen_class, self._title, self.followed
        self._chooser = holder(row(MARGIN, *choosers, None, margins=(0, 1, 0, 2)))

        classes = row(MARGIN, self.each_class, spacing=0)
        parts = column(
            classes, self.cost, self._chooser, self.links, None, spacing=0, margins=(0, 5, 0, 2)
        )
        self._sums = holder(parts, "scrolled")
        self._scroll = scroll_area(self._sums, sideways=False)
        self.setLayout(column(self.table, self._scroll, spacing=0, margins=(2, 0, 2, 0)))

    def refresh(self) -> None:
        snapshot, part = self._session.snapshot, self._session.view.points.working
        problem, terms = snapshot.problem, snapshot.problem.terms
        chosen, has_more = followed(self._session), problem.class_count > 2
        has_chooser = bool(snapshot.evaluation) and part != "likelihood" and not is_direct(problem)
        self._spell_out(snapshot, chosen.label)
        self.table.refresh(chosen.label, chosen.term if has_chooser else None, self._spelt_out)
        self._chooser.setVisible(has_chooser or has_more)
        titles = map("{} {}".format, terms.parameter_names, [*terms.names, ""])
        self._offer(self._title, self.followed, titles if has_chooser else (), chosen.term)
        classes = class_names(problem)
        self._offer(self._class_title, self.chosen_class, classes if has_more else (), chosen.label)

        # Only these two go through the points again.
        is_slow = problem.settings.loss != "cross-entropy" or not problem.settings.first_order
        # The last entry changes with the language.
        key = (snapshot.key, part, chosen, tr("Cost"))
        cost, links = self._analyses.working.ask(
            key,
            lambda _: _working(snapshot, part, chosen),
            quick=not is_slow or problem.work <= 4_000,
        ) or ([], [])
        font = font_for(self.width())
        indent = indent_for(cost + links, font)
        self.cost.show_lines(cost, font, indent)
        self.links.show_lines(links, font, indent)
        self.lay_out()

    def _offer(self, title: QLabel, chooser: Choices, names: Iterable[str], chosen: int) -> None:
        options = {n: shortened(name, 40) for n, name in enumerate(names)}
        title.setVisible(bool(options))
        chooser.setVisible(bool(options) and not self.exporting)
        if options:
            chooser.set_options(options)
            chooser.show_value(chosen)
        if self.exporting:
            title.setText(f"{chooser.accessibleName()}: {chooser.currentText()}")

    def _spell_out(self, snapshot: Snapshot, label: int) -> None:
        """Every class's numbers, for the point that was last under the pointer."""
        problem, points = snapshot.problem, snapshot.problem.points
        self.each_class.setVisible(problem.class_count > 2 and len(points) > 0)
        if self.each_class.isHidden():
            self._spelt_out = None
            return
        hovered = self._session.pointer.hovered
        index = points.index_of(self._spelt_out if hovered is None else hovered) or 0
        self._spelt_out = int(points.rows[index])
        title = tr("Point {number:,}").format(number=index + 1)
        with np.errstate(over="ignore", invalid="ignore"):
            x, y = points.x[:, [index]], points.y[[index]]
            point = Pointwise.of(snapshot.model, x, y, problem.settings.loss)
            working = ClassWorking.of_point(problem, point, title)
        self.each_class.show_columns(*working, problem.class_count, label)

    def copy(self) -> None:
        self.table.copy()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()
        self._session.request_frame()

    def lay_out(self) -> None:
        """The sums get what they need, and scroll before the table loses its last few rows."""
        needed = self.cost.height() + self.links.height() + 7
        if not self._chooser.isHidden():
            needed += self._chooser.sizeHint().height()
        if not self.each_class.isHidden():
            needed += self.each_class.height()
        spare = max(self.height() - self.table.least_height, self.height() // 3)
        scrolls, bar = needed > spare and not self.exporting, Qt.ScrollBarPolicy
        # Left to Qt, the bar rewraps the sums, which can toggle it until the stack overflows.
        self._scroll.setVerticalScrollBarPolicy(
            bar.ScrollBarAlwaysOn if scrolls else bar.ScrollBarAlwaysOff
        )
        self._scroll.setFixedHeight(spare if scrolls else needed)

    def _follow(self, parameter: int) -> None:
        follow(self._session, term=parameter)
        self.table.show_total(parameter)

    def _follow_class(self, label: int) -> None:
        follow(self._session, label=label)


def _chooser(name: str, choose: Callable[[int], object], tip: str) -> tuple[QLabel, Choices]:
    title, chooser = label(name, bold=True), Choices(name, {}, choose, tip)
    title.setFont(theme.font(0.92, bold=True))
    chooser.setProperty("small", True)
    chooser.setFont(theme.font(0.92))
    return title, chooser


def _working(snapshot: Snapshot, part: str, chosen: Followed) -> tuple[Lines, Lines]:
    """The cost's lines and the update's. `part` is "likelihood", "update" or "all"."""
    if not (evaluation := snapshot.evaluation):
        return [], []
    # More classes need the room; and one against the rest has no likelihood as a whole.
    problem = snapshot.problem
    with_likelihood = problem.class_count == 2 or (problem.is_softmax and part == "likelihood")
    cost = cost_lines(snapshot, evaluation, with_likelihood) if part != "update" else []
    links = update_lines(snapshot, evaluation, chosen) if part != "likelihood" else []
    return cost, links
