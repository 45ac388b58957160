"""All that is inside the window. It holds no state, so it can be built again at any time."""

from collections.abc import Callable, Collection

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from engine.messages import tr
from gui.controls.actions import ONE_FEATURE, Actions
from gui.controls.data_axes import DataAxes
from gui.controls.notice_bar import NoticeBar
from gui.controls.notices import Notices
from gui.controls.readout import Readout
from gui.controls.settings.sidebar import Sidebar
from gui.controls.status import StatusLine
from gui.controls.timeline import Timeline
from gui.controls.toolbar import Toolbar
from gui.controls.widgets import column, holder, menu_button, row, tool_button
from gui.layout.cards import Card, TabbedCard
from gui.panels.data.plot import DataPlot
from gui.state.analyses import Analyses
from gui.state.preferences import Preferences
from gui.state.session import Session


def _splitter(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=6)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share for _, share in parts])
    return splitter


class Workbench(QWidget):
    def __init__(
        self,
        session: Session,
        analyses: Analyses,
        notices: Notices,
        load_example: Callable[[str], None],
    ) -> None:
        super().__init__()
        self.session = session
        self.commands = commands = Actions(self, session, load_example)
        self.lessons_menu = QMenu(tr("Lessons"), self)
        self.toolbar = Toolbar(session, commands, self.lessons_menu)
        self.sidebar = Sidebar(session, commands)
        self.timeline, self.readout = Timeline(session, commands), Readout(session)
        self.status = StatusLine(session)

        overlays = QMenu(self)
        for name in ("show_optimum", "band", "resampled", "by_score", "size_by_loss", *ONE_FEATURE):
            overlays.addAction(commands.switches[name])
        data_tools = [tool_button(each, small=True) for each in (commands.clear, commands.fit)]
        more = menu_button("more", tr("What to show"), overlays, with_text=False)
        log_scale = tool_button(commands.switches["log_cost"], True, True)
        self._left_to_gain = tool_button(commands.switches["above_optimum"], True, True)
        self._band = tool_button(commands.switches["band"], True, True)
        self.data_axes = DataAxes(session)
        self.data_card = Card(
            session, analyses, self.data_axes, None, self._band, *data_tools, more
        )
        self.lower_card = Card(session, analyses, None)
        self.cost_card = Card(session, analyses, None, self._left_to_gain, log_scale)
        self.tabbed_card = TabbedCard(session, analyses, commands)
        self.data_card.show_page("data")
        self.lower_card.hide()

        upright = Qt.Orientation.Vertical
        self._left = _splitter(upright, (self.data_card, 54), (self.lower_card, 46))
        self._right = _splitter(upright, (self.cost_card, 42), (self.tabbed_card, 58))
        self._columns = _splitter(Qt.Orientation.Horizontal, (self._left, 51), (self._right, 49))
        # A lesson's panel is added at the end of this row.
        self.middle = row(self._columns, self.sidebar, margins=(6, 6, 6, 6))
        self.middle.setStretch(0, 1)
        stage = holder(self.middle)
        bottom = holder(
            column(self.timeline, self.readout, self.status, spacing=2, margins=(10, 4, 10, 4)),
            "status",
        )
        layout = column(self.toolbar, stage, bottom, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.notice_bar = NoticeBar(notices, self.status)
        self._only: Collection[str] | None = None
        self._arrangement: object = None
        self.shows_sidebar = True

    @property
    def data_plot(self) -> DataPlot:
        plot = self.data_card.pages["data"].parts[0]
        assert isinstance(plot, DataPlot)
        return plot

    def show_only(self, names: Collection[str] | None) -> None:
        """The controls of these names alone, as a lesson step wants; or with None, all of them."""
        self._only = names
        self.sidebar.show_only(names)
        self.tabbed_card.show_tabs(names is None)
        self.commands.may_clear = self._shows("tools")
        self.readout.is_brief = names is not None
        self.status.shows_advice = self._shows("advice")
        self.timeline.setVisible(self._shows("play"))
        self.status.show_state(self._shows("play"))
        for name, part in self.toolbar.parts.items():
            part.setVisible(self._shows(name))

    def refresh(self) -> None:
        view = self.session.view
        self._arrange()
        self.commands.refresh()
        for part in (self.toolbar, self.sidebar, self.timeline, self.readout, self.status):
            if not part.isHidden():
                part.refresh()
        self._left_to_gain.setVisible(view.log_cost or view.above_optimum)
        self.data_axes.refresh()
        self._band.setVisible(view.band or self.session.problem.dataset.names.from_table)
        self.data_card.show_page("data")
        if self._shows("cost"):
            self.cost_card.show_page("cost")
        if view.panel:
            self.tabbed_card.show_page(view.panel)
        if view.lower_panel:
            self.lower_card.show_page(view.lower_panel)

    def toggle_sidebar(self) -> None:
        self.shows_sidebar = not self.shows_sidebar
        self.session.request_frame()

    def remember_layout(self, preferences: Preferences) -> None:
        if self._only is None:
            preferences.set("layout/columns", self._columns.saveState())
        preferences.set("layout/unfolded", self.sidebar.unfolded)
        preferences.set("layout/sidebar", "shown" if self.shows_sidebar else "hidden")

    def forget_layout(self) -> None:
        self._columns.setSizes([5_100, 4_900])
        self.sidebar.unfold(())
        self.shows_sidebar = True

    def recall_layout(self, preferences: Preferences) -> None:
        self._columns.restoreState(preferences.layout("layout/columns"))
        self.sidebar.unfold(preferences.texts("layout/unfolded"))
        self.shows_sidebar = preferences.text("layout/sidebar") != "hidden"

    def _shows(self, name: str) -> bool:
        return self._only is None or name in self._only

    def _arrange(self) -> None:
        view, has_cost = self.session.view, self._shows("cost")
        has_sidebar = not self.sidebar.is_empty and (self.shows_sidebar or self._only is not None)
        arrangement = (view.panel is None, view.lower_panel, has_cost, has_sidebar)
        if arrangement == self._arrangement:
            return
        self._arrangement = arrangement
        self.sidebar.setVisible(has_sidebar)
        self.cost_card.setVisible(has_cost)
        self.tabbed_card.setVisible(view.panel is not None)
        self.lower_card.setVisible(view.lower_panel is not None)
        self._right.setVisible(has_cost or view.panel is not None)
        upper = 50 if view.lower_panel else 37
        self._right.setSizes([100 * upper, 100 * (100 - upper)])
        self._left.setSizes([5_000, 5_000])
