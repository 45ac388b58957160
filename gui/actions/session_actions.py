"""The commands on a session that both menus and buttons offer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from engine.limits import MAX_CLASSES
from engine.messages import shortened, tr
from engine.problem.dataset import Names
from engine.problem.examples import examples
from engine.runs.comparing import MOST_PINS
from engine.wording.names import class_name
from gui.actions.add_point import AddPointDialog
from gui.look.icons import icon
from gui.notices import telling_refusals
from gui.plots.marks import class_icon
from gui.state.analyses import Analyses
from gui.state.pointer import Tool
from gui.state.reveal import is_due, shows_optimum
from gui.state.session import Session
from gui.widgets.basic import literal, plain_tip

Key = QKeySequence.StandardKey
SIZES = ("size_by_loss", "size_by_influence")  # Size can show only one of them.
ONE_FEATURE = ("loss_labels", "score_line", "least_squares")
TWO_CLASSES = ("band", "resampled", "by_score", "loss_by_score", "size_by_influence")
CLASS_KEYS = "0123456789"
Keys = str | QKeySequence.StandardKey


def make_action(
    owner: QWidget,
    text: str,
    triggered: Callable[[], object],
    *keys: Keys,
    icon_name: str = "",
    tip: str = "",
    checkable: bool = False,
) -> QAction:
    """Its shortcuts work for as long as `owner` is shown, with or without a menu bar."""
    action = QAction(text, owner, checkable=checkable)
    bindings = [
        QKeySequence.keyBindings(k) if isinstance(k, Key) else [QKeySequence(k)] for k in keys
    ]
    action.setShortcuts(list(dict.fromkeys(each for group in bindings for each in group)))
    shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip((tip or action.iconText()) + (f"  ({shortcut})" if shortcut else ""))
    if icon_name:
        action.setIcon(icon(icon_name))
    action.setIconVisibleInMenu(False)
    action.triggered.connect(lambda: triggered())
    owner.addAction(action)
    return action


class Actions:
    def __init__(
        self,
        owner: QWidget,
        session: Session,
        analyses: Analyses,
        load_example: Callable[[str], None],
    ) -> None:
        self._session, self._owner, self._analyses = session, owner, analyses
        self.may_clear = True
        make = partial(make_action, owner)
        self.play = make(
            tr("Play"),
            session.toggle_play,
            "Space",
            icon_name="play",
            tip=tr("Start or pause training"),
        )
        self.play.setAutoRepeat(False)
        self.step = make(
            tr("Step"), session.step_forward, "Right", icon_name="step", tip=tr("Make one step")
        )
        self.back = make(tr("Step back"), session.step_back, "Left", icon_name="back")
        self.reset = make(
            tr("Reset"), session.reset, "R", icon_name="reset", tip=tr("Go back to step 0")
        )
        self.undo = make(tr("Undo"), session.undo, Key.Undo, icon_name="undo")
        self.redo = make(
            tr("Redo"), session.redo, Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y", icon_name="redo"
        )
        self.clear = make(tr("Clear all points"), session.clear, "Ctrl+Del", icon_name="clear")
        self.swap_classes = make(tr("Swap the classes"), session.swap_classes)
        self.add_point = make(tr("Add a point by its coordinates…"), self._ask_for_point, "A")
        self.fit = make(tr("Fit view"), session.fit_view, "F", icon_name="fit")
        self.pin = make(
            tr("Pin this run"),
            session.pin,
            "K",
            icon_name="pin",
            tip=tr("Keep this run in view, to compare with the next"),
        )
        self.unpin = make(tr("Remove pinned runs"), lambda: session.set_pins(()))

        self.classes = [
            make(
                "", partial(session.pointer.choose, label=n), *CLASS_KEYS[n : n + 1], checkable=True
            )
            for n in range(MAX_CLASSES)
        ]
        self.add_class = make(tr("Add a class"), self._add_class, icon_name="plus")
        self.remove_class = make(
            tr("Remove the chosen class"), self._remove_class, icon_name="minus"
        )
        self.tools: dict[Tool, QAction] = {}

        def add_tool(tool: Tool, text: str, key: str, tip: str) -> None:
            choose = partial(session.pointer.choose, tool)
            self.tools[tool] = make(text, choose, key, icon_name=tool, tip=tip, checkable=True)

        add_tool("point", tr("Point"), "P", tr("Click to add, drag to move, Shift-click to remove"))
        add_tool("brush", tr("Brush"), "B", tr("Spray points"))
        add_tool("erase", tr("Erase"), "E", tr("Wipe points away"))
        tip = tr("Click or type a new case, and see its P worked out")
        add_tool("predict", tr("Predict"), "Q", tip)
        for actions in (self.classes, list(self.tools.values())):
            group = QActionGroup(owner)
            for action in actions:
                group.addAction(action)

        self.switches = {
            name: make(text, partial(self._switch, name), *keys, tip=tip, checkable=True)
            for name, text, tip, *keys in (
                ("log_cost", tr("Log scale"), tr("Show the cost on a logarithmic scale"), "L"),
                (
                    "above_optimum",
                    tr("Cost left to gain"),
                    tr("Show how far the cost is above its lowest, on a log scale"),
                ),
                ("show_optimum", tr("Show the optimum"), "", "G"),
                ("band", tr("Show the 95% band"), tr("Where the true model is likely to lie"), "U"),
                ("resampled", tr("Show fits to resampled points"), "", "Shift+U"),
                ("by_score", tr("Show every point at its z"), "", "Z"),
                ("size_by_loss", tr("Size points by loss"), ""),
                (
                    "size_by_influence",
                    tr("Size points by influence"),
                    tr("How far each point moves the optimum: Cook's distance"),
                ),
                ("loss_by_score", tr("Plot each loss against z"), ""),
                ("loss_labels", tr("Show each point's loss (one feature)"), ""),
                ("score_line", tr("Show z = wx + b (one feature)"), ""),
                ("least_squares", tr("Show a least-squares line (one feature)"), ""),
            )
        }
        self.switches["band"].setIconText("95%")
        self.switches["log_cost"].setIconText(tr("J on a log scale"))
        self.four_views = make(
            tr("Four views"),
            partial(self._toggle_lower, "surface"),
            "V",
            icon_name="four",
            checkable=True,
            tip=tr("Show the data, cost, landscape and surface together"),
        )
        self.both_losses = make(
            tr("Landscapes of both losses"),
            partial(self._toggle_lower, "other-loss"),
            checkable=True,
        )
        self.examples = _examples_menu(owner, load_example)
        self.races = QMenu(tr("Race"), owner)
        self.races.addAction(tr("Learning rates"), lambda: session.race("alpha"))
        self.races.addAction(tr("Values of λ"), lambda: session.race("lam"))
        self.races.addAction(tr("Optimisers"), lambda: session.race("optimizer"))
        self.races.addAction(tr("The two losses"), lambda: session.race("loss"))
        self._shown: object = None
        self._show_classes(session.problem.dataset.names)

    def refresh(self) -> None:
        session, view = self._session, self._session.view
        problem = session.problem
        has_two = problem.class_count == 2
        is_one_curve = has_two and session.slice.is_one_curve
        enabled = {
            self.undo: session.can_undo,
            self.redo: session.can_redo,
            self.add_point: not session.points_locked,
            self.examples.menuAction(): not session.points_locked,
            self.back: session.step > 0,
            self.clear: len(problem.points) > 0 and self.may_clear,
            self.swap_classes: has_two and len(problem.points) > 0 and not session.points_locked,
            self.add_class: not session.points_locked,
            self.remove_class: not session.points_locked,
            self.races.actions()[3]: has_two,
            self.both_losses: has_two or view.layout.lower_panel == "other-loss",
            **{self.switches[name]: has_two for name in TWO_CLASSES},
            self.pin: session.step > 0 and len(session.pins) < MOST_PINS,
            self.unpin: bool(session.pins),
            self.races.actions()[0]: problem.settings.first_order,
            **{self.switches[name]: is_one_curve for name in ONE_FEATURE},
            self.switches["loss_labels"]: is_one_curve or session.slice.across is None,
        }
        names = problem.dataset.names
        switched = view.by_key() | {"show_optimum": shows_optimum(session, self._analyses)}
        pointer = session.pointer
        state = (enabled, switched, session.playing, pointer.tool, pointer.chosen_class, names)
        if state == self._shown:
            return
        self._shown = state
        for action, is_enabled in enabled.items():
            action.setEnabled(is_enabled)
        for name in ONE_FEATURE:
            self.switches[name].setVisible(enabled[self.switches[name]])
        self.play.setText(tr("Pause") if session.playing else tr("Play"))
        self.play.setIcon(icon("pause" if session.playing else "play", "#ffffff"))
        self._show_classes(names)
        self.classes[pointer.chosen_class].setChecked(True)
        self.tools[pointer.tool].setChecked(True)
        for name, action in self.switches.items():
            action.setChecked(switched[name])
        self.four_views.setChecked(view.layout.lower_panel == "surface")
        self.both_losses.setChecked(view.layout.lower_panel == "other-loss")

    def _show_classes(self, names: Names) -> None:
        count = len(names.classes)
        for label, action in enumerate(self.classes):
            action.setVisible(label < count)
            if label >= count:
                continue
            name = class_name(names, label)
            tip = tr("Click adds this class; right-click adds the other")
            action.setText(literal(shortened(name, 20)))
            action.setIcon(class_icon(label))
            if count > 2:
                tip = tr("{name}: click adds this class; right-click adds the one chosen before")
            action.setIconText(
                action.text() if count == 2 else literal(shortened(names.class_words[label], 14))
            )
            key = f"  ({label})" if label < len(CLASS_KEYS) else ""
            action.setToolTip(plain_tip(tip.format(name=shortened(name, 60)) + key))
        chosen = shortened(class_name(names, self._session.pointer.chosen_class), 60)
        self.remove_class.setToolTip(
            plain_tip(tr("Remove “{name}” and its points").format(name=chosen))
        )
        self.remove_class.setVisible(count > 2)
        # The key 4 is class 4's, once there is one.
        self.four_views.setShortcuts([QKeySequence(key) for key in ("V" if count > 4 else "V4")])

    def _add_class(self) -> None:
        with telling_refusals(self._owner):
            self._session.add_class()

    def _remove_class(self) -> None:
        with telling_refusals(self._owner):
            self._session.remove_class(self._session.pointer.chosen_class)

    def _ask_for_point(self) -> None:
        AddPointDialog(self._owner.window(), self._session).open()

    def _switch(self, name: str) -> None:
        session = self._session
        wish: object = not session.view.by_key()[name]
        if name == "show_optimum":
            wish = not shows_optimum(session, self._analyses)
            if not wish and not is_due(session, self._analyses):
                wish = "near"  # After a peek, it waits for the run again.
        others = dict.fromkeys(SIZES, False) if name in SIZES else {}
        session.set_view(**others | {name: wish})

    def _toggle_lower(self, name: str) -> None:
        if self._session.view.layout.lower_panel == name:
            self._session.set_view(lower_panel=None)
        else:
            self._session.set_view(lower_panel=name, panel="landscape")


def _examples_menu(owner: QWidget, load: Callable[[str], None]) -> QMenu:
    menu, group = QMenu(tr("Examples"), owner), ""
    menu.setToolTipsVisible(True)
    for name, example in examples().items():
        if group not in ("", example.group):
            menu.addSeparator()
        group = example.group
        menu.addAction(example.title, partial(load, name)).setToolTip(example.hint)
    return menu
