"""The row of buttons above the plots."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QMenu, QToolButton, QWidget

from engine.messages import tr
from gui.actions.session_actions import Actions, make_action
from gui.look import theme
from gui.state.analyses import Analyses
from gui.state.pace import steps_per_second
from gui.state.session import Session
from gui.widgets.basic import Frame, divider, holder, label, menu_button, row, tool_button
from gui.widgets.slider import LogScale, Slider

SPEEDS = LogScale(1, 100_000)
MOST_NAMED_LAST = 6  # More classes are the first to give up their words.


def _set_bare(buttons: list[QToolButton], is_bare: bool) -> None:
    style = Qt.ToolButtonStyle
    for button in buttons:
        button.setToolButtonStyle(
            style.ToolButtonIconOnly if is_bare else style.ToolButtonTextBesideIcon
        )


def _set_hidden(widgets: list[QWidget], is_hidden: bool) -> None:
    for widget in widgets:
        widget.setHidden(is_hidden)


class Toolbar(Frame):
    def __init__(
        self, session: Session, analyses: Analyses, actions: Actions, lessons: QMenu
    ) -> None:
        super().__init__("toolbar")
        self._session, self._analyses, look = session, analyses, theme.current()
        self.play = tool_button(actions.play, with_text=True)
        self.play.setObjectName("primary")
        self.play.setFont(theme.font(bold=True))
        self.play.setFixedWidth(look.px(92))
        self.speed = Slider(tr("Speed"), self._set_speed, tr("From one step a second to flat out"))
        self.speed.setFixedWidth(look.px(62))
        self._rate = label(tone="muted")
        self._rate.setFixedSize(look.px(66), look.px(22))
        tip = tr("Start slowly enough to follow, then speed up")
        self._auto = make_action(self, tr("Auto"), self._toggle_auto, tip=tip, checkable=True)
        step, reset = (tool_button(each, with_text=True) for each in (actions.step, actions.reset))
        tools = [tool_button(action, with_text=True) for action in actions.tools.values()]
        self.classes: list[QToolButton] = []
        self._actions, self._class_row = actions, row(spacing=0)
        self._worded: object = None
        self.add_class = tool_button(actions.add_class, small=True)
        self.remove_class = tool_button(actions.remove_class, small=True)
        history: list[QWidget] = [tool_button(actions.undo), tool_button(actions.redo)]
        speed_title = label(tr("Speed"), "muted")
        auto = tool_button(self._auto, with_text=True, small=True)
        speed = speed_title, auto, self.speed, self._rate
        menus = [
            menu_button("examples", tr("Examples"), actions.examples),
            menu_button("lessons", tr("Lessons"), lessons),
        ]
        self.parts: dict[str, QWidget] = {
            "play": holder(row(self.play, step, reset, 2, *speed, divider(), spacing=2)),
            "tools": holder(
                row(
                    self._class_row,
                    self.add_class,
                    self.remove_class,
                    2,
                    divider(),
                    2,
                    *tools,
                    spacing=0,
                )
            ),
            "examples": holder(row(menus[0])),
        }
        self.setLayout(
            row(
                self.parts["play"],
                self.parts["tools"],
                *history,
                None,
                self.parts["examples"],
                menus[1],
                spacing=2,
                margins=(6, 5, 4, 6),
            )
        )
        # In a narrow window these give up their words, the plainest icons first.
        point, brush, erase, predict = tools
        self._shrinkable: list[list[QToolButton]] = [
            [step, reset],
            [point],
            [erase],
            [brush, predict],
            menus[1:],
            self.classes,
            menus[:1],
        ]
        # Then these go, or the marks of many classes would be squeezed to specks.
        self._dispensable: list[list[QWidget]] = [
            [speed_title],
            history,
            [self._rate],
            [brush, erase],
            [*menus],
            [auto, self.speed],
            [step, reset],
        ]
        self.setMinimumWidth(1)
        self._follow_words()

    def refresh(self) -> None:
        view = self._session.view
        rate = steps_per_second(self._session, self._analyses)
        self.speed.show_share(1 if math.isinf(rate) else SPEEDS.share(rate))
        shown = (
            tr("flat out")
            if math.isinf(rate)
            else tr("{rate}/s").format(rate=f"{float(f'{rate:.2g}'):,g}")
        )
        self._rate.setText(shown)
        self._auto.setChecked(view.pace.speed == "auto")
        self._follow_words()

    def _follow_words(self) -> None:
        """A button for each class, and room for what the buttons say."""
        classes = [action for action in self._actions.classes if action.isVisible()]
        hidden = [part.isHidden() for part in self.parts.values()]  # by a lesson
        worded = self.play.text(), [action.text() for action in classes], hidden
        if worded == self._worded:
            return
        self._worded = worded
        for action in classes[len(self.classes) :]:
            self.classes.append(tool_button(action, with_text=True))
            self._class_row.addWidget(self.classes[-1])
        for button in (self.play, *self.classes, self.remove_class):
            button.setAccessibleName(button.defaultAction().text())
            button.setVisible(button.defaultAction().isVisible())
        self._fit_words()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():  # Fitting itself changes the height.
            self._fit_words()

    def _fit_words(self) -> None:
        order = self._shrinkable
        if self._session.problem.class_count > MOST_NAMED_LAST:
            order = sorted(order, key=lambda buttons: buttons is not self.classes)
        savings = [partial(_set_bare, each) for each in order]
        savings += [partial(_set_hidden, each) for each in self._dispensable]
        for save in savings:
            save(False)
        made = 0
        while made < len(savings) and not self._fits():
            savings[made](True)
            made += 1
        if made <= len(order):  # Long class names can free room for words that went before them.
            for save in reversed(savings[: max(made - 1, 0)]):
                save(False)
                save(not self._fits())

    def _fits(self) -> bool:
        layout = self.layout()
        assert layout is not None
        for each in self.findChildren(QLayout):  # Each keeps its size until it is told itself.
            each.invalidate()
        for part in self.parts.values():
            part.updateGeometry()
        return layout.sizeHint().width() <= self.width()

    def _set_speed(self, share: float, _gesture: object) -> None:
        self._session.set_view(speed="max" if share > 0.97 else SPEEDS.value(share))

    def _toggle_auto(self) -> None:
        view = self._session.view
        rate = float(f"{min(steps_per_second(self._session, self._analyses), SPEEDS.high):.2g}")
        self._session.set_view(speed=rate if view.pace.speed == "auto" else "auto")
