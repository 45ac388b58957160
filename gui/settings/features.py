"""A table's columns, ticked on or off as features."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from engine.maths.features import Input, raised
from engine.messages import in_full, listing, shortened, tr
from engine.problem import choosing, shaping
from engine.problem.problem import Problem
from engine.problem.relabelling import has_label_rule
from engine.problem.rules import rule_text
from engine.problem.terms import column_name
from engine.wording.names import rows_not_read
from gui.settings.column_list import ColumnList, Entry
from gui.settings.section import Section
from gui.settings.shaping import Shaper, ask_label_rule
from gui.settings.term_changes import TermChanges
from gui.state.session import Session
from gui.widgets.basic import (
    ShortLabel,
    Stretched,
    add_entry,
    column,
    holder,
    icon_button,
    label,
    literal,
    menu_button,
    named,
    row,
    scrolling,
    set_tone,
)

FILTERED_FROM = 13  # columns
LONGEST_NAME = 30


def has_columns_to_choose(problem: Problem) -> bool:
    """Drawn points have only x₁ and x₂, for which One or Two is choice enough."""
    names = problem.dataset.names
    return names.from_table or len(names.columns) > 2


def _sign(shaped: Input) -> str:
    """A form in a few characters, for the margin of the list."""
    form = shaped.form
    if form.is_rule:
        return form.kind + shaped.name.rpartition(form.kind)[2]
    if form.kind == "power":
        (power,) = form.numbers
        return "x" + (f"^{in_full(power)}" if power % 1 else raised(int(power)))
    return tr("bands") if form.kind == "bands" else form.kind or "x"


class RuleLabel(ShortLabel):
    """Where a line is too short, the value takes a second: cut, it would read as another."""

    def _fit(self) -> None:
        metrics, room = self.fontMetrics(), self.width()
        lines = [shortened(self.whole_text, 200)]
        if metrics.horizontalAdvance(lines[0]) > room:
            lines = re.split(" (?=[<≤=≠≥>] [^<≤=≠≥>]*$)", lines[0])
        cut = (metrics.elidedText(line, Qt.TextElideMode.ElideRight, room) for line in lines)
        self.setText("\n".join(cut))


class FeaturesSection(Section):
    def __init__(self, session: Session, changes: TermChanges) -> None:
        super().__init__(session)
        self._change = changes.make
        self.columns = ColumnList(self._tick, self._show_options)
        self.filter = named(QLineEdit(placeholderText=tr("Find a column")), tr("Find a column"))
        self.filter.textChanged.connect(self.columns.show_matching)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.terms = label(tone="muted")
        self.rows_in_use = label(tone="muted", wrap=True)
        self._removables = column(spacing=0)
        self.interactions: list[QWidget] = []
        self.rules: list[QWidget] = []
        more = menu_button("more", tr("Interactions and more"), self.menu, with_text=False)
        self.class_one = RuleLabel()
        self.swap = icon_button("swap", tr("Swap the classes"), session.swap_classes)
        self.relabel = icon_button(
            "more",
            tr("Change the rule…"),
            lambda: ask_label_rule(self, session.problem, changes.make),
        )
        title = label(tr("Class {label}").format(label=1), bold=True)
        named_one = title, 6, Stretched(self.class_one)
        self._of_two = holder(row(*named_one, self.swap, self.relabel, spacing=0))
        self.add(
            "features",
            self._of_two,
            row(label(tr("Features"), bold=True), None, self.terms, more),
            self.filter,
            self.columns,
            self._removables,
            self.rows_in_use,
        )
        self._shown: object = None
        self._counted: object = None
        self._missing: list[int] = []

    @property
    def applies(self) -> bool:
        return has_columns_to_choose(self.session.problem)

    def refresh(self) -> None:
        problem = self.session.problem
        names = problem.dataset.names
        self._of_two.setVisible(problem.class_count == 2)
        one = names.classes[1] or "1"
        self.class_one.show_text(f"{names.label or 'y'} = {one}" if one.isdecimal() else one)
        self.swap.setEnabled(not self.session.points_locked)
        self.relabel.setVisible(has_label_rule(problem) and not self.session.points_locked)
        # Moving a point empties no cell, so a drag counts nothing again.
        counted = problem.dataset.original, problem.points.table.living
        shown = counted, problem.terms, problem.settings.categories, problem.settings.where
        if shown == self._shown:
            return
        if counted != self._counted:
            self.filter.clear()
            self._missing = choosing.missing_counts(problem)
        self._shown, self._counted = shown, counted
        self.columns.show_entries([self._entry(n) for n in range(len(self._missing))])
        has_filter = len(self._missing) >= FILTERED_FROM
        self.filter.setVisible(has_filter)
        self.filter.setClearButtonEnabled(has_filter)  # Its icon takes 30 ms to load.
        count = problem.terms.count
        self.terms.setText(tr("{count} terms").format(count=count) if count > 1 else tr("1 term"))
        self._show_removables()
        self._show_rows()

    def options(self, number: int) -> QMenu:
        """What can be done with one column."""
        problem, menu = self.session.problem, QMenu(self)
        is_used = number in problem.settings.features
        self._offer(menu, tr("Use only this feature"), choosing.with_features, [number])
        if not problem.dataset.names.columns[number].levels:
            is_on = number in problem.settings.categories
            title = tr("Treat its values as categories")
            self._offer(menu, title, choosing.with_category, number, not is_on, ticked=is_on)
        inputs = problem.terms.feature(number).inputs if is_used else []
        if leveled := next((each for each in inputs if each.levels), None):
            levels = scrolling(menu.addMenu(tr("Reference level")))
            for level, name in leveled.levels:
                value, is_on = leveled.value_in(level), level == leveled.reference
                self._offer(levels, name, choosing.with_reference, number, value, ticked=is_on)
        if is_used and len(problem.settings.features) > 1:
            self._offer_partners(scrolling(menu.addMenu(tr("Interaction with"))), number)
        Shaper(self, problem, number, self._change).add_to(menu)
        return menu

    def _entry(self, number: int) -> Entry:
        problem = self.session.problem
        names, is_used = problem.dataset.names, number in problem.settings.features
        levels, missing = len(names.columns[number].levels), self._missing[number]
        details = [tr("Numbers")]
        notes = [tr("{count:,} missing").format(count=missing)] if missing else []
        if is_used and (feature := problem.terms.feature(number)).shapes:
            levels, names_of_terms = 0, [n for each in feature.inputs for n in each.term_names]
            details = [listing(names_of_terms, 8)]
            notes.insert(0, shortened(", ".join(_sign(each) for each in feature.inputs), 16))
        elif is_used and feature.is_category:
            levels = len(feature.levels)
            reference = dict(feature.levels).get(feature.reference or 0.0, "")
            details = [tr("Categories, compared with “{level}”").format(level=shortened(reference))]
        elif levels or number in problem.settings.categories:
            details = [tr("Categories")]
        if levels:
            notes.append(tr("{count:,} levels").format(count=levels))
        name = column_name(names, number)
        return Entry(name, is_used, notes[0] if notes else "", " · ".join(details + notes))

    def _show_removables(self) -> None:
        for entry in (*self.interactions, *self.rules):
            entry.hide()
            entry.deleteLater()
        problem = self.session.problem
        self.interactions = [
            self._removable(
                " × ".join(map(self._name, pair)),
                tr("Remove this interaction"),
                partial(self._change, choosing.with_interaction, pair, False),
            )
            for pair in problem.terms.interactions
        ]
        self.rules = [
            self._removable(
                tr("Only {rule}").format(rule=rule_text(rule, problem.dataset.names.columns)),
                tr("Use the other rows too"),
                partial(self._change, shaping.with_where, rule, False),
            )
            for rule in problem.settings.where
        ]

    def _removable(self, title: str, tip: str, remove: Callable[[], object]) -> QWidget:
        entry = holder(row(4, RuleLabel(title), icon_button("close", tip, remove)))
        self._removables.addWidget(entry)
        entry.show()  # A layout would show it only after this frame.
        return entry

    def _show_rows(self) -> None:
        problem = self.session.problem
        points = problem.points
        text = tr("{count:,} points are in use.").format(count=len(points))
        if points.unwanted:
            text = tr("{count:,} of {total:,} rows are in use.")
            text = text.format(count=len(points), total=points.table.living)
        if points.incomplete:
            lacking = [self._name(n) for n in problem.settings.features if self._missing[n]]
            text = tr("{count:,} of {total:,} rows are in use; the rest lack {names}.").format(
                count=len(points),
                total=points.table.living - points.unwanted,
                names=" / ".join(lacking if len(lacking) <= 3 else [*lacking[:3], "…"]),
            )
        self.rows_in_use.setText(" ".join([text, *rows_not_read(problem.dataset.names)]))
        set_tone(self.rows_in_use, "warning" if points.incomplete else "muted")

    def _fill_menu(self) -> None:
        self.menu.clear()
        self._offer(self.menu, tr("Use every numeric column"), choosing.with_every_number)
        features = self.session.problem.settings.features
        firsts = scrolling(self.menu.addMenu(tr("Interactions")))
        firsts.setEnabled(len(features) > 1)
        for number in features:
            partners = scrolling(firsts.addMenu(literal(f"{self._name(number)} ×")))
            partners.aboutToShow.connect(partial(self._offer_partners, partners, number))

    def _offer_partners(self, menu: QMenu, number: int) -> None:
        settings = self.session.problem.settings
        menu.clear()
        for other in settings.features:
            if other != number:
                pair, name = (number, other), self._name(other)
                is_on = pair in settings.interactions or pair[::-1] in settings.interactions
                self._offer(menu, name, choosing.with_interaction, pair, not is_on, ticked=is_on)

    def _offer(
        self,
        menu: QMenu,
        title: str,
        change: Callable[..., Problem],
        *arguments: object,
        ticked: bool | None = None,
    ) -> None:
        add_entry(menu, shortened(title, 50), partial(self._change, change, *arguments), ticked)

    def _name(self, number: int) -> str:
        return shortened(column_name(self.session.problem.dataset.names, number), LONGEST_NAME)

    def _tick(self, number: int) -> None:
        is_used = number in self.session.problem.settings.features
        self._change(choosing.with_feature, number, not is_used)

    def _show_options(self, number: int, place: QPoint) -> None:
        menu = self.options(number)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(place)
