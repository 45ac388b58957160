"""The Points panel: the table, and beneath it the sums that lead to the next step."""

from PySide6.QtGui import QResizeEvent

from engine.messages import shortened, tr
from engine.runs.snapshot import Snapshot
from gui.look import theme
from gui.panels.points.lines import MARGIN, LinesView, font_for, indent_for
from gui.panels.points.table import PointsTable
from gui.panels.points.update import is_direct, update_lines
from gui.panels.points.working import Lines, cost_lines
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.basic import Choices, column, holder, label, row, scroll_area
from gui.widgets.widget_panel import WidgetPanel


class PointsPanel(WidgetPanel):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session, self._analyses = session, analyses
        self.least_exported_width = theme.current().px(600)  # Half a slide holds too few columns.
        self.table = PointsTable(session, analyses, self._follow)
        self.cost = LinesView(tr("From the likelihood to the cost"))
        self.links = LinesView(tr("From the totals to the next step"))
        name = tr("Next step for")
        self.followed = Choices(name, {}, self._follow, tr("Or click a total in the table"))
        self.followed.setProperty("small", True)
        self.followed.setMinimumContentsLength(14)
        self.followed.setFont(theme.font(0.92))
        self._title = label(name, bold=True)
        self._title.setFont(theme.font(0.92, bold=True))
        self._chooser = holder(row(MARGIN, self._title, self.followed, None, margins=(0, 1, 0, 2)))

        parts = column(self.cost, self._chooser, self.links, None, spacing=0, margins=(0, 5, 0, 2))
        self._sums = holder(parts, "scrolled")
        self._scroll = scroll_area(self._sums, sideways=False)
        self.setLayout(column(self.table, self._scroll, spacing=0, margins=(2, 0, 2, 0)))

    def refresh(self) -> None:
        snapshot, part = self._session.snapshot, self._session.view.points.working
        problem, terms = snapshot.problem, snapshot.problem.terms
        followed = min(self._session.view.weights.weights_row, terms.count)
        has_chooser = bool(snapshot.evaluation) and part != "likelihood" and not is_direct(problem)
        self.table.refresh(followed if has_chooser else None)
        self._chooser.setVisible(has_chooser)
        titles = map("{} {}".format, terms.parameter_names, [*terms.names, ""])
        self.followed.set_options({n: shortened(title, 40) for n, title in enumerate(titles)})
        self.followed.show_value(followed)
        if self.exporting:
            self.followed.hide()
            self._title.setText(tr("Next step for") + " " + self.followed.currentText())

        # Only these two go through the points again.
        is_slow = problem.settings.loss != "cross-entropy" or not problem.settings.first_order
        # The last entry changes with the language.
        key = (snapshot.key, part, followed, tr("Cost"))
        cost, links = self._analyses.working.ask(
            key,
            lambda _: _working(snapshot, part, followed),
            quick=not is_slow or problem.work <= 4_000,
        ) or ([], [])
        font = font_for(self.width())
        indent = indent_for(cost + links, font)
        self.cost.show_lines(cost, font, indent)
        self.links.show_lines(links, font, indent)
        self.lay_out()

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
        spare = max(self.height() - self.table.least_height, self.height() // 3)
        self._scroll.setFixedHeight(needed if self.exporting else min(needed, spare))

    def _follow(self, parameter: int) -> None:
        self._session.set_view(weights_row=parameter)
        self.table.show_total(parameter)


def _working(snapshot: Snapshot, part: str, followed: int) -> tuple[Lines, Lines]:
    """The cost's lines and the update's. `part` is "likelihood", "update" or "all"."""
    if not (evaluation := snapshot.evaluation):
        return [], []
    cost = cost_lines(snapshot, evaluation) if part != "update" else []
    links = update_lines(snapshot, evaluation, followed) if part != "likelihood" else []
    return cost, links
