"""All that is inside the window. It holds no state, so it can be built again at any time."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from engine.messages import tr
from gui.actions.session_actions import ONE_FEATURE, SIZES, Actions
from gui.bars.notice_bar import NoticeBar
from gui.bars.readout import Readout
from gui.bars.status import StatusLine
from gui.bars.timeline import Timeline
from gui.bars.toolbar import Toolbar
from gui.layout.cards import Card, TabbedCard
from gui.layout.one_paint import one_paint
from gui.layout.sharing import ABREAST_FROM, FOR_ARITHMETIC, Shares, projector_shares, usual_shares
from gui.look import theme
from gui.notices import Notices
from gui.panels.data.axes import DataAxes
from gui.panels.data.plot import DataPlot
from gui.settings.classes import ClassesSection
from gui.settings.rate import RateSection
from gui.settings.sidebar import Sidebar
from gui.state.analyses import Analyses
from gui.state.preferences import Preferences
from gui.state.session import Session
from gui.widgets.basic import column, holder, menu_button, row, tool_button

# The controls that presenter mode can show without the settings column.
OUTSIDE_SIDEBAR = {"play", "tools", "examples", "cost", "advice", "alpha", "runs"}
CRAMPED_BELOW = 1_020  # pixels of width for the data, all the tabs and the settings
LOW_BELOW = 660  # pixels of height for the data, the probe's sum and a card beneath them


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
        self.commands = commands = Actions(self, session, analyses, load_example)
        self.lessons_menu = QMenu(tr("Lessons"), self)
        self.toolbar = Toolbar(session, analyses, commands, self.lessons_menu)
        self.sidebar = Sidebar(session, analyses, commands)
        self.timeline, self.readout = Timeline(session, commands), Readout(session)
        self.status = StatusLine(session)

        overlays = QMenu(self)
        for name in ("show_optimum", "band", "resampled", "by_score", *SIZES, *ONE_FEATURE):
            overlays.addAction(commands.switches[name])
        data_tools = [tool_button(each, small=True) for each in (commands.clear, commands.fit)]
        self._clear = data_tools[0]
        more = menu_button("more", tr("What to show"), overlays, with_text=False)
        self._log_scale = tool_button(commands.switches["log_cost"], with_text=True, small=True)
        self._left_to_gain = tool_button(
            commands.switches["above_optimum"], with_text=True, small=True
        )
        self._band = tool_button(commands.switches["band"], with_text=True, small=True)
        self.data_axes = DataAxes(session)
        self.data_card = Card(
            session, analyses, self.data_axes, None, self._band, *data_tools, more
        )
        self.data_axes.stacked.connect(self.data_card.give_header_two_rows)
        self.lower_card = Card(session, analyses, None)
        self.race = menu_button("race", tr("Race"), commands.races, with_text=False)
        self.cost_card = Card(
            session, analyses, None, self.race, self._left_to_gain, self._log_scale
        )
        self.tabbed_card = TabbedCard(session, analyses, commands)
        self.data_card.show_page("data")
        self.lower_card.hide()
        self.cards = [self.data_card, self.lower_card, self.cost_card, self.tabbed_card]
        for card in self.cards:
            card.size_toggled.connect(partial(self._toggle_size, card))
        # A room needs the plots more than the settings. α and softmax stay, beneath the cost.
        self._is_presenting = theme.current().scale > 1
        self.rate = RateSection(session) if self._is_presenting else None
        if self.rate:
            self.rate.parts["standardize"].hide()
            self.rate.setContentsMargins(8, 6, 8, 0)
            self.cost_card.rows.addWidget(self.rate)
            self.classes = ClassesSection(session, self.sidebar.changes)
            self.classes.title.hide()
            self.classes.setContentsMargins(8, 4, 8, 0)
            self.cost_card.rows.addWidget(self.classes)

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
        self.shows_sidebar = not self._is_presenting
        self._is_narrow = False
        self._makes_room_for_sum = False
        self._own_columns: QByteArray | None = None  # while a panel has taken more width
        self.shows_lesson_text = True
        self.enlarged: Card | None = None

    @property
    def has_settings(self) -> bool:
        """Whether the settings column has anything to show."""
        if self._only is None:
            return self.shows_sidebar
        is_beneath_cost = self.rate and self._shows("cost") and not self.shows_lesson_text
        only_alpha = set(self._only) <= OUTSIDE_SIDEBAR
        return not self.sidebar.is_empty and not (is_beneath_cost and only_alpha)

    @property
    def data_plot(self) -> DataPlot:
        plot = self.data_card.pages["data"].parts[0]
        assert isinstance(plot, DataPlot)
        return plot

    def show_only(self, names: Collection[str] | None) -> None:
        """The controls of these names alone, as a lesson step wants; or with None, all of them."""
        self._only, self._arrangement = names, None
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
        if self.rate and self.rate.isVisibleTo(self):
            self.rate.refresh()
        if self.rate:
            has_switch = self.classes.applies and self._shows("multiclass")
            self.classes.setVisible(has_switch and self.sidebar.isHidden())
            self.classes.refresh()
        is_roomy, from_table = not self._is_narrow, self.session.problem.dataset.names.from_table
        self._left_to_gain.setVisible((view.cost.log_cost and is_roomy) or view.cost.above_optimum)
        self.data_axes.refresh()
        self.data_card.title.setVisible(is_roomy or self.data_axes.isHidden())
        self._band.setVisible(
            (view.overlays.band or from_table) and is_roomy and self._band.isEnabled()
        )
        with one_paint(self.window()):
            self.data_card.show_page("data")
            if self._shows("cost"):
                self.cost_card.show_page("cost")
            if view.layout.panel:
                self.tabbed_card.show_page(view.layout.panel)
            if view.layout.lower_panel:
                self.lower_card.show_page(view.layout.lower_panel)

    def enlarge(self, card: Card | None) -> None:
        """Give this card the room of all the others, or with None give it back."""
        self.enlarged = card
        # Qt would hand the focus of a hidden plot to some button, and Space would press that.
        (card if card and card is not self.data_card else self.data_plot).setFocus()
        self.session.request_frame()

    def toggle_sidebar(self) -> None:
        self.shows_sidebar = not self.shows_sidebar
        self.session.request_frame()

    def remember_layout(self, preferences: Preferences) -> None:
        preferences.set("layout/unfolded", self.sidebar.unfolded)
        if self._is_presenting:
            return
        if self._only is None and self.enlarged is None:
            preferences.set("layout/columns", self._own_columns or self._columns.saveState())
        preferences.set("layout/sidebar", "shown" if self.shows_sidebar else "hidden")

    def forget_layout(self) -> None:
        self._columns.setSizes([5_100, 4_900])
        self.sidebar.unfold(())
        self.shows_sidebar = True

    def recall_layout(self, preferences: Preferences) -> None:
        self.sidebar.unfold(preferences.texts("layout/unfolded"))
        if self._is_presenting:
            return
        self._columns.restoreState(preferences.layout("layout/columns"))
        self.shows_sidebar = preferences.text("layout/sidebar") != "hidden"

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.session.request_frame()  # The arrangement depends on the size.

    def _shows(self, name: str) -> bool:
        return self._only is None or name in self._only

    def _toggle_size(self, card: Card) -> None:
        self.enlarge(None if self.enlarged else card)

    def _arrange(self) -> None:
        view, has_cost = self.session.view, self._shows("cost")
        has_sidebar = self.has_settings
        has_side = has_sidebar or (self._only is not None and self.shows_lesson_text)
        plan = self._shares(has_cost and not has_side)
        if not self.session.pointer.is_placing_probe:  # Meanwhile the plot must keep its size.
            is_stacked = view.layout.lower_panel is not None or plan.cost_at == "beneath data"
            self._makes_room_for_sum = view.data.probe and is_stacked
        is_full = self._makes_room_for_sum and self.height() < LOW_BELOW
        is_cost_displaced = is_full and plan.cost_at == "beneath data"
        wanted = [
            True,
            view.layout.lower_panel is not None and not is_full,
            has_cost and plan.cost_at != "nowhere" and not is_cost_displaced,
            view.layout.panel is not None,
        ]
        cards = [card for card, is_wanted in zip(self.cards, wanted, strict=True) if is_wanted]
        if self.enlarged and self.enlarged not in cards:
            self.enlarge(None)
        is_cramped = has_sidebar and self.width() < CRAMPED_BELOW and not self.enlarged
        shape = plan, is_cramped, self._makes_room_for_sum
        arrangement = (cards, self.enlarged, has_sidebar, has_side, shape)
        if arrangement == self._arrangement:
            return
        self._arrangement = arrangement
        home = self._left if plan.cost_at == "beneath data" else self._right
        if self.cost_card.parent() is not home:
            home.insertWidget(0 if home is self._right else 2, self.cost_card)
        shown = [self.enlarged] if self.enlarged else cards
        for card in self.cards:
            card.setVisible(card in shown)
            card.shrink.setVisible(card is self.enlarged)
        for splitter in (self._left, self._right):
            splitter.setVisible(any(card.parent() is splitter for card in shown))
        self.sidebar.setVisible(has_sidebar and not self.enlarged)
        is_alone = self._is_presenting and bool(self.enlarged or not has_side)
        self.race.setVisible(is_alone and self._shows("runs"))
        if self.rate:
            self.rate.setVisible(is_alone and self._shows("alpha"))
            is_tall = self.enlarged or plan.cost_at == "beside panel" or not view.layout.panel
            self.rate.slider.setVisible(bool(is_tall))
            host = self.data_card if plan.cost_at == "nowhere" else self.cost_card
            if self.classes.parent() is not host:
                host.rows.addWidget(self.classes)
        self._share_room(plan, is_cramped)

    def _shares(self, may_go_abreast: bool) -> Shares:
        session, view = self.session, self.session.view
        if not self._is_presenting:
            return usual_shares(view, session.problem.class_count)
        is_cost_needed = self._only is not None and self._shows("cost")  # by a lesson
        if view.layout.panel == "points" and not (
            is_cost_needed or session.rivals or view.layout.lower_panel
        ):
            return FOR_ARITHMETIC
        has_fields = view.data.probe or session.pointer.is_predicting or bool(session.slice.fixed)
        return projector_shares(view, may_go_abreast and self.width() >= ABREAST_FROM, has_fields)

    def _share_room(self, plan: Shares, is_cramped: bool) -> None:
        self.tabbed_card.claim_width(is_cramped)
        across, upright = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._right.setOrientation(across if plan.cost_at == "beside panel" else upright)
        cost, rest = 100 * plan.cost, 100 * (100 - plan.cost)
        self._right.setSizes([cost, rest])
        # The probe's sum needs room beneath the data, which the card below gives up.
        self._left.setSizes(
            [7_500, 2_500, 2_500] if self._makes_room_for_sum else [rest, rest, cost]
        )
        if plan.left:
            self._own_columns = self._own_columns or self._columns.saveState()
            self._columns.setSizes([100 * plan.left, 100 * (100 - plan.left)])
        elif self._own_columns:
            self._columns.restoreState(self._own_columns)
            self._own_columns = None
        # What has a key and a menu entry gives way to the rest.
        self._is_narrow = is_cramped or ((plan.left or 50) < 50 and not self.enlarged)
        self._clear.setVisible(not (self._is_presenting or is_cramped))
        self._log_scale.setVisible(
            not self._is_narrow or (plan.cost_at == "beside panel" and plan.cost > 40)
        )
