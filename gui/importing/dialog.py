"""A preview of a table, in which the user says what to predict from what, and how to read it."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QProgressBar, QStackedWidget, QTabBar, QWidget

from engine.files.loading import Loaded, from_table
from engine.messages import InputError, Progress, shortened, tr
from engine.tables import (
    ColumnChoice,
    ColumnSummary,
    Layout,
    Selection,
    Table,
    select,
    suggest,
    summarize,
    without_advice,
)
from engine.tables.choosing.labels import RARE
from engine.worker import Job, Worker
from gui.importing.class_bars import ClassBars
from gui.importing.columns import FirstRows, PreviewColumns
from gui.importing.label import LabelChooser
from gui.importing.layout import LayoutChooser
from gui.look import theme
from gui.widgets.basic import Stretched, button, column, holder, label, named, row, set_tone
from gui.widgets.dialogs import Dialog, default_button

LONGEST_REPORT = 420
TYPING_PAUSE_MS = 350
PROGRESS_MS = 250


class _Preview(NamedTuple):
    table: Table
    summaries: list[ColumnSummary]
    choice: ColumnChoice
    doubts: list[str]  # what was only guessed


class ImportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        worker: Worker,
        read: Callable[[Layout, Progress], Table],
        options: tuple[Layout, ColumnChoice],
        table: Table | None,
        chosen: Callable[[Loaded], None],
    ) -> None:
        super().__init__(parent, tr("Import a Table"))
        self._worker, self._read, self._chosen = worker, read, chosen
        layout, self._given = options
        self._preview: _Preview | None = None
        self._loaded: Loaded | None = None
        self._selection: Selection | None = None
        self._plotted = -1
        self._job: Job | None = None

        self.target = LabelChooser(self._choose)
        self.options = LayoutChooser(layout, self._reread)
        self.columns = PreviewColumns(self._choose, partial(self.options.change, "keep_apart"))
        self.rows = FirstRows(tr("The first rows"))
        tip = tr("Values that stand for a missing cell, such as 9999. Separate them with commas.")
        self.missing = named(QLineEdit(", ".join(layout.missing)), tr("Missing codes"), tip)
        self.missing.setPlaceholderText(tr("such as 9999"))
        self.missing.setMaximumWidth(theme.current().px(130))
        self._typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._set_missing)
        self.missing.textEdited.connect(lambda: self._typing.start())
        self.bars = ClassBars(self)
        self.columns.entered.connect(lambda index: self._plot(index.row()))
        self.columns.currentCellChanged.connect(lambda index, *_: self._plot(index))
        self.model = label(bold=True, wrap=True)
        self.summary = label(wrap=True)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.summary.setMinimumHeight(2 * self.summary.fontMetrics().lineSpacing())
        self.progress = QProgressBar(textVisible=False)
        self.progress.hide()
        self._watch = QTimer(self, interval=PROGRESS_MS)
        self._watch.timeout.connect(self._show_progress)
        self.ok = default_button(tr("Import"), self._finish)
        self._lay_out()
        self._show(lambda progress: table or read(layout, progress))

    def done(self, result: int) -> None:
        if self._job:
            self._job.cancel()
        super().done(result)

    def _lay_out(self) -> None:
        self.tabs, pages = named(QTabBar(drawBase=False), tr("Preview")), QStackedWidget()
        for page in (self.columns, self.rows):
            self.tabs.addTab(page.accessibleName())
            pages.addWidget(page)
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        self.tick_all = button(tr("Tick all"), lambda: self.columns.tick_all(True), small=True)
        self.tick_none = button(tr("Tick none"), lambda: self.columns.tick_all(False), small=True)
        self._ticks = holder(row(self.tick_all, self.tick_none))
        ticks = row(self._ticks, None, label(self.missing.accessibleName(), "muted"), self.missing)
        listed = holder(column(row(self.tabs, None), pages, ticks, margins=(8, 4, 8, 8)), "card")
        plotted = holder(column(self.bars, margins=(2, 2, 2, 2)), "card")
        middle = row(Stretched(listed, 13), Stretched(plotted, 7), spacing=10)
        body = column(self.target, middle, spacing=10)
        buttons = column(self.progress, None, row(button(tr("Cancel"), self.reject), self.ok))
        bottom = row(Stretched(column(self.model, self.summary, spacing=2)), buttons, spacing=16)
        self.setLayout(column(Stretched(body), self.options, bottom, margins=(14, 14, 14, 12)))
        px, screen = theme.current().px, self.screen().availableSize()
        self.resize(min(px(1060), screen.width() - 40), min(px(640), screen.height() - 60))

    def _finish(self) -> None:
        self._set_missing()  # Codes that were just typed are read first.
        if loaded := self._loaded:
            self.accept()
            self._chosen(loaded)

    def _submit(self, work: Callable[[Progress], Any], done: Callable[[Any], None]) -> None:
        if self._job:
            self._job.cancel()
        self._loaded = None
        self.ok.setEnabled(False)
        self._job = self._worker.submit("preview", work, done, self._fail)
        self._watch.start()

    def _show_progress(self) -> None:
        self.progress.setValue(round(100 * self._job.share_done) if self._job else 0)
        self.progress.show()

    def _set_missing(self) -> None:
        codes = (code.strip() for code in re.split("[,;，；、]", self.missing.text()))
        self.options.change("missing", tuple(filter(None, codes)))

    def _reread(self, layout: Layout) -> None:
        self._show(partial(self._read, layout))

    def _show(self, read: Callable[[Progress], Table]) -> None:
        given, earlier = self._given, self._preview
        self._allow_choosing(False)
        self._report(tr("Reading the table…"))
        self._submit(
            lambda progress: _look_at(read(progress), given, earlier, progress), self._show_table
        )

    def _allow_choosing(self, is_allowed: bool) -> None:
        for part in (self.target, self.columns, self._ticks):
            part.setEnabled(is_allowed)

    def _show_table(self, preview: _Preview) -> None:
        self._preview = preview
        self._allow_choosing(True)
        self.options.show_table(preview.table)
        self.columns.show_table(preview.table, preview.summaries)
        self.rows.show_table(preview.table)
        self._choose(preview.choice)
        if not self.missing.hasFocus():
            self.columns.setFocus()

    def _choose(self, choice: ColumnChoice) -> None:
        assert self._preview
        self._preview = self._preview._replace(choice=choice)
        table = self._preview.table
        self.target.show_choice(table, choice)
        self.columns.show_choice(choice)

        def load(progress: Progress) -> tuple[Selection, Loaded]:
            if not choice.x:
                raise InputError(tr("Tick at least one feature."))
            selection = select(table, choice, progress)
            return selection, from_table(selection)

        self._submit(load, self._show_loaded)

    def _show_loaded(self, result: tuple[Selection, Loaded]) -> None:
        assert self._preview
        self._selection, loaded = result
        self.bars.show()
        self._plot(self._plotted)
        problem = loaded.workspace.run.problem
        y = problem.points.y
        sentence = tr("{count:,} points, {ones:,} of them in class 1. Terms: {terms}.")
        counts, is_in_doubt = problem.split.class_counts, bool(self._preview.doubts)
        if len(counts) > 2:
            sentence = tr("{count:,} points in {classes} classes. Terms: {terms}.")
            is_in_doubt |= min(counts) <= RARE
        self._report(
            sentence.format(
                count=len(y), ones=int(y.sum()), classes=len(counts), terms=problem.terms.count
            ),
            [*self._preview.doubts, *loaded.notes],
            "warning" if is_in_doubt else "muted",
        )
        self._loaded = loaded
        self.ok.setEnabled(True)

    def _plot(self, position: int) -> None:
        """The column last pointed at, or else the first feature."""
        if selection := self._selection:
            if position in selection.positions:
                self._plotted = position
            positions = selection.positions
            is_known = self._plotted in positions
            column = positions.index(self._plotted) if is_known else selection.features[0]
            self.bars.show_column(selection, column)

    def _fail(self, error: Exception) -> None:
        self._selection = None
        self.bars.hide()
        self._report("", [error.text if isinstance(error, InputError) else str(error)], "error")
        if not self.columns.isEnabled():
            self.options.fold.setChecked(True)
        if not isinstance(error, InputError):
            raise error

    def _report(self, headline: str, notes: Iterable[str] = (), tone: str = "") -> None:
        self._watch.stop()
        self.progress.hide()
        self.model.setText(headline)
        self.summary.setText(shortened(" ".join(map(without_advice, notes)), LONGEST_REPORT))
        set_tone(self.summary, tone)


def _look_at(
    table: Table, given: ColumnChoice, earlier: _Preview | None, progress: Progress
) -> _Preview:
    """A table that is read again keeps its choice, if it has the same columns."""
    summaries = []
    for index, each in enumerate(table.columns):
        progress(index / len(table.columns))
        summaries.append(summarize(each))
    doubts = [table.question.text] if table.question else []
    if earlier and _outline(earlier.table) == _outline(table):
        given = earlier.choice
    try:
        choice = suggest(table, given)
    except InputError as error:
        choice = suggest(table)
        doubts += [] if earlier else [error.text]
    return _Preview(table, summaries, choice, doubts)


def _outline(table: Table) -> list[str]:
    return [each.name for each in table.columns]
