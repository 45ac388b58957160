"""Panels in their frames, with the controls that belong to each."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QStackedLayout, QTabBar, QWidget

from engine.messages import tr
from gui.actions.session_actions import Actions
from gui.layout.axis_chooser import AxisChooser
from gui.layout.catalogue import PanelKind, panel_kinds
from gui.layout.double_click import DoubleClick
from gui.look import theme
from gui.panels.data.predict.case_pane import CasePane
from gui.panels.two_classes_only import TwoClassesOnly
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.basic import (
    Frame,
    Part,
    button,
    column,
    holder,
    icon_button,
    label,
    named,
    row,
    tool_button,
)


def _applies(kind: PanelKind, part: int, session: Session) -> bool:
    return part < kind.part_count(session.snapshot.problem)


class Page(QWidget):
    """The parts of one kind of panel, side by side."""

    def __init__(self, name: str, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._kind = kind = panel_kinds()[name]
        self.title, self.tip = kind.title, kind.tip
        self._session, self._analyses = session, analyses
        self.stand_in: TwoClassesOnly | None = None  # made when it is first needed
        self._part_count = len(kind.parts)
        self.parts = [make(session, analyses) for make in kind.makers]
        for index, part in enumerate(self.parts):
            if isinstance(part, Plot):
                part.applies = partial(_applies, kind, index, session)
        self.switch = PageSwitch(session, name) if kind.page else None
        self.below = kind.below(session, analyses) if kind.below else None
        self._row = row(*self.parts, spacing=0)
        layout = column(
            *(part for part in (self.switch, self._row, self.below) if part is not None), spacing=2
        )
        layout.setStretchFactor(self._row, 1)
        self.setLayout(layout)

    def show_what_applies(self) -> None:
        count = self._kind.part_count(self._session.snapshot.problem)
        if count == self._part_count:
            return
        self._part_count = count
        if self.stand_in is None and not count:
            self.stand_in = TwoClassesOnly(self._session, self._analyses)
            self._row.addWidget(self.stand_in)
        for index, part in enumerate(self.parts):
            part.setVisible(index < count)
        if self.below:
            self.below.setVisible(count > 0)
        if self.stand_in:
            self.stand_in.setVisible(not count)

    def resizeEvent(self, event: QResizeEvent) -> None:
        directions, is_tall = QBoxLayout.Direction, self.height() > self.width()
        self._row.setDirection(directions.TopToBottom if is_tall else directions.LeftToRight)
        if isinstance(self.below, CasePane):
            self.below.leave_room_for_plot(self.height())

    def refresh(self) -> None:
        if self.switch:
            self.switch.refresh()
        self.show_what_applies()
        if not self._part_count:
            return
        if self.below:
            self.below.refresh()
        for part in self.parts[: self._part_count]:
            part.refresh()


class PageSwitch(QWidget):
    """A button for each page of one tab."""

    def __init__(self, session: Session, shown: str) -> None:
        super().__init__()
        self._session, self._shown = session, shown
        self._kinds = kinds = panel_kinds()
        self.buttons: dict[str, QAbstractButton] = {}
        self._offered_for: object = None
        for name, kind in kinds.items():
            if kind.page and tab_of(name) == tab_of(shown):
                show = partial(session.set_view, panel=name)
                each = button(kind.page[1], show, kind.tip, small=True)
                each.setFont(theme.font(0.88))
                each.setProperty("page", "shown" if name == shown else "other")
                self.buttons[name] = each
        make = kinds[shown].beside_pages
        self.beside = make(session) if make else None
        layout = row(*self.buttons.values(), None, spacing=2, margins=(6, 3, 8, 0))
        if self.beside:
            layout.addWidget(self.beside)
        self.setLayout(layout)
        self.setMinimumWidth(1)

    def refresh(self) -> None:
        if self.beside:
            self.beside.refresh()
        problem = self._session.snapshot.problem
        if (problem.class_count, problem.terms) == self._offered_for:
            return
        self._offered_for = problem.class_count, problem.terms
        offered = {self._shown} | {n for n in self.buttons if self._kinds[n].is_offered(problem)}
        for name, each in self.buttons.items():
            each.setText(self._kinds[name].page_name(problem))
            each.setVisible(name in offered and len(offered) > 1)


def tab_of(name: str) -> str:
    page = panel_kinds()[name].page
    return page[0] if page else name


class Card(Frame):
    """Shows one page at a time. A page is made when first shown, and only then refreshed."""

    size_toggled = Signal()  # It is asked to fill the window, or to give the room back.

    def __init__(self, session: Session, analyses: Analyses, *header: Part) -> None:
        super().__init__("card")
        self.session, self._analyses = session, analyses
        self.pages: dict[str, Page] = {}
        self.title = label(bold=True)
        self._stack = QStackedLayout()
        tip = tr("Give the other panels their room back (Esc)")
        self.shrink = icon_button("shrink", tip, self.size_toggled.emit)
        self._top = holder(row(self.title, *header, self.shrink, spacing=2, margins=(8, 0, 2, 0)))
        self._top.setMinimumWidth(1)
        self.give_header_two_rows(False)
        self.rows = column(self._top, self._stack, spacing=0, margins=(3, 2, 3, 4))
        self.setLayout(self.rows)

    def give_header_two_rows(self, has_two: bool) -> None:
        self._top.setFixedHeight(theme.current().px(54 if has_two else 30))

    def show_page(self, name: str) -> None:
        if name not in self.pages:
            self.pages[name] = Page(name, self.session, self._analyses)
            self._stack.addWidget(self.pages[name])
            for part in self.pages[name].parts:
                if isinstance(part, Plot):
                    DoubleClick(part).happened.connect(self.size_toggled)
        self._stack.setCurrentWidget(self.pages[name])
        self.title.setText(self.pages[name].title)
        self.title.setToolTip(self.pages[name].tip)
        self.pages[name].refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.size_toggled.emit()


class TabbedCard(Card):
    def __init__(self, session: Session, analyses: Analyses, actions: Actions) -> None:
        kinds = {name: kind for name, kind in panel_kinds().items() if kind.is_tab}
        self._names = list(kinds)
        self._tab_of = {
            name: self._names.index(tab_of(name))
            for name, kind in panel_kinds().items()
            if kind.is_tab or kind.page
        }
        self.tabs = named(QTabBar(drawBase=False, expanding=False), tr("Views"))
        self.tabs.setElideMode(Qt.TextElideMode.ElideNone)
        # In presenter mode, six tabs at full size would not fit a small projector.
        self.tabs.setFont(theme.font(1.0 if theme.current().scale == 1 else 0.88))
        for kind in kinds.values():
            self.tabs.setTabToolTip(self.tabs.addTab(kind.title), kind.tip)
        # Nor would a seventh. The View menu still has it.
        self.tabs.setTabVisible(self._names.index("code"), theme.current().scale == 1)
        self._copy = icon_button("copy", tr("Copy the table"), self._copy_table)
        self._four = tool_button(actions.four_views, small=True)
        super().__init__(session, analyses, self.tabs, None, self._copy, self._four)
        self.tabs.currentChanged.connect(lambda index: session.set_view(panel=self._names[index]))
        self.show_tabs(True)
        # They sit in the corner beneath the plot, which its axis titles leave free.
        self.axis_chooser = AxisChooser(session, self)
        self._stack.currentChanged.connect(self.axis_chooser.raise_)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.axis_chooser.adjustSize()
        self.axis_chooser.move(10, self.height() - self.axis_chooser.height() - 2)
        self.session.request_frame()

    def show_tabs(self, shown: bool) -> None:
        self.tabs.setVisible(shown)
        self._four.setVisible(shown)
        self.title.setVisible(not shown)
        self.claim_width(is_cramped=False)

    def claim_width(self, is_cramped: bool) -> None:
        """In a narrow window the tabs scroll, and leave the data some room."""
        whole = self.tabs.sizeHint().width() + theme.current().px(76)
        self.setMinimumWidth(0 if self.tabs.isHidden() else 355 if is_cramped else whole)

    def show_page(self, name: str) -> None:
        with QSignalBlocker(self.tabs):
            if theme.current().scale > 1:
                self.tabs.setTabVisible(self._tab_of["code"], name == "code")
            self.tabs.setCurrentIndex(self._tab_of[name])
        self.axis_chooser.refresh()
        self._copy.setVisible(name in ("points", "weights", "tests"))
        super().show_page(name)
        if switch := self.pages[name].switch:
            switch.setVisible(not self.tabs.isHidden())
        snapshot = self.session.snapshot
        has_choice = snapshot.model.terms.count > 1 and snapshot.evaluation is not None
        self.axis_chooser.setVisible(
            name in ("landscape", "surface") and has_choice and not self.tabs.isHidden()
        )
        if name == "landscape":
            self._clear_axis_title(self.pages[name])

    def _clear_axis_title(self, page: Page) -> None:
        """A title that reaches into the choosers' corner moves them to a row of their own."""
        plot, chooser = page.parts[0], self.axis_chooser
        assert isinstance(plot, Plot)
        # Not from the title's true place, which the new row could shift back and forth.
        middle = plot.width() / 2 + theme.current().px(24)
        title_starts = middle - plot.across.label.boundingRect().width() / 2
        is_covered = not chooser.isHidden() and title_starts < chooser.geometry().right()
        page.setContentsMargins(0, 0, 0, chooser.height() if is_covered else 0)

    def _copy_table(self) -> None:
        table = self.pages[self.session.view.layout.panel or "points"].parts[0]
        table.copy()
