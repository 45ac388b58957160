"""A preview of a table, in which the user says how to read it and what to use."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QFormLayout, QTableWidget, QTableWidgetItem, QWidget

from engine.files.loading import Loaded, from_table
from engine.messages import InputError, Progress, tr
from engine.tables import Choice, Layout, Table, select, suggest
from engine.worker import Job, Worker
from gui.controls.widgets import Choices, button, column, label, row, set_tone
from gui.look import theme
from gui.panels.data.plot import DataPlot
from gui.state.analyses import Analyses
from gui.state.session import Session


class _Scatter(DataPlot):
    """The data plot, to look at only."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(Session(parent=parent), Analyses(parent, threaded=False))
        self.exporting = True
        self.session.set_view(show_optimum=False)
        self.setEnabled(False)


class ImportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        worker: Worker,
        read: Callable[[Layout, Progress], Table],
        layout: Layout,
        table: Table | None,
        chosen: Callable[[Loaded], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import a Table"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._worker, self._read, self._chosen = worker, read, chosen
        self._layout, self._table = layout, table
        self._loaded: Loaded | None = None
        self._job: Job | None = None

        auto = {None: tr("Automatic")}
        separators = {
            ",": tr("Comma"),
            ";": tr("Semicolon"),
            "\t": tr("Tab"),
            "|": "|",
            " ": tr("Blanks"),
        }
        encodings = {
            "utf-8": "UTF-8",
            "utf-16": "UTF-16",
            "gb18030": "GBK",
            "cp1252": "Windows-1252",
        }
        forms: list[tuple[str, str, dict[Any, str]]] = [
            ("sheet", tr("Sheet"), {}),
            ("separator", tr("Separator"), {**auto, **separators}),
            ("header", tr("Header row"), {**auto, True: tr("Yes"), False: tr("No")}),
            ("decimal", tr("Decimal mark"), {**auto, ".": "1.5", ",": "1,5"}),
            ("encoding", tr("Encoding"), {**auto, **encodings}),
        ]
        self.form = {
            key: Choices(name, options, partial(self._reread, key)) for key, name, options in forms
        }
        self.first, self.second, self.negative, self.positive = (
            Choices(name, {}, lambda _: self._select())
            for name in (
                tr("Feature x₁"),
                tr("Feature x₂"),
                tr("Class {label}").format(label=0),
                tr("Class {label}").format(label=1),
            )
        )
        self.label = Choices(tr("Label y"), {}, lambda _: self._choose_label(Choice()))
        self._fields = QFormLayout()
        for choices in (
            self.first,
            self.second,
            self.label,
            self.negative,
            self.positive,
            *self.form.values(),
        ):
            choices.setMinimumContentsLength(15)
            choices.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self._fields.addRow(label(choices.accessibleName(), "muted"), choices)
        for key, choices in self.form.items():
            choices.show_value(getattr(layout, key))

        self.rows = QTableWidget()
        self.rows.setShowGrid(False)
        self.rows.setTabKeyNavigation(False)
        self.rows.setAccessibleName(tr("The first rows"))
        self.rows.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.rows.verticalHeader().hide()
        self.rows.verticalHeader().setDefaultSectionSize(theme.current().px(22))
        self.rows.setMinimumHeight(170)
        self._scatter = _Scatter(self)
        self.summary = label(wrap=True)
        self.summary.setMinimumHeight(theme.current().px(52))
        self.ok = button(tr("Import"), self._finish)
        self.ok.setObjectName("primary")
        self.ok.setDefault(True)
        top = row(self._fields, self._scatter, spacing=14)
        top.setStretch(1, 1)
        bottom = row(self.summary, button(tr("Cancel"), self.reject), self.ok)
        bottom.setStretch(0, 1)
        self.setLayout(column(top, self.rows, bottom, spacing=10, margins=(14, 14, 14, 10)))
        self.resize(theme.current().px(780), 640)
        self._show_table(table) if table else self._reread("sheet", layout.sheet)

    def done(self, result: int) -> None:
        if self._job:
            self._job.cancel()
        super().done(result)

    def _finish(self) -> None:
        if loaded := self._loaded:
            self.accept()
            self._chosen(loaded)

    def _submit(self, work: Callable[[Progress], Any], done: Callable[[Any], None]) -> None:
        if self._job:
            self._job.cancel()
        self._show_result(None, tr("Reading the table…"), "muted")
        self._job = self._worker.submit("preview", work, done, self._fail)

    def _reread(self, key: str, value: Any) -> None:
        self._layout = layout = replace(self._layout, **{key: value})
        self._table = None
        self._submit(lambda progress: self._read(layout, progress), self._show_table)

    def _show_table(self, table: Table) -> None:
        # What is on show is what the user agrees to, so nothing about it is a guess any more.
        self._table = replace(table, question=None)
        self.form["sheet"].set_options({sheet: sheet for sheet in table.sheets})
        self.form["sheet"].show_value(table.layout.sheet)
        for key in ("sheet", "separator", "encoding"):
            self._fields.setRowVisible(self.form[key], (key == "sheet") == bool(table.sheets))
        shown = table.columns[:200]
        self.rows.clear()
        self.rows.setColumnCount(len(shown))
        self.rows.setRowCount(len(table.preview))
        self.rows.setHorizontalHeaderLabels([each.name[:40] for each in shown])
        for down, cells in enumerate(table.preview):
            for across, cell in enumerate(cells[: len(shown)]):
                item = QTableWidgetItem(cell[:60])
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self.rows.setItem(down, across, item)
        self.rows.resizeColumnsToContents()

        guess, columns = suggest(table), list(enumerate(table.columns))
        numeric = {index: each.name for index, each in columns if each.numeric}
        self.first.set_options(numeric)
        self.second.set_options({None: tr("None (one feature)"), **numeric})
        self.label.set_options({index: each.name for index, each in columns if each.classes})
        first, second = (*guess.x, None, None)[:2]
        self.first.show_value(first)
        self.second.show_value(second)
        self.label.show_value(guess.y)
        self._choose_label(guess)

    def _choose_label(self, guess: Choice) -> None:
        known = self._table and self.label.value is not None
        classes = self._table.columns[self.label.value].classes if self._table and known else ()
        for choices, value, default in (
            (self.negative, guess.negative, 0),
            (self.positive, guess.positive, 1),
        ):
            choices.set_options({each: each for each in classes})
            choices.show_value(value or (classes[default] if len(classes) > default else None))
        self._select()

    def _select(self) -> None:
        table = self._table
        if table is None:
            return
        x = tuple(value for value in (self.first.value, self.second.value) if value is not None)
        choice = Choice(x, self.label.value, self.positive.value, self.negative.value)
        for across in range(self.rows.columnCount()):
            used = QColor(
                theme.current().chosen if across in (*x, choice.y) else theme.current().card
            )
            for down in range(self.rows.rowCount()):
                if item := self.rows.item(down, across):
                    item.setBackground(used)
        self._submit(
            lambda progress: from_table(select(table, choice, progress)), self._show_loaded
        )

    def _show_loaded(self, loaded: Loaded) -> None:
        workspace = loaded.workspace
        self._scatter.session.load(
            replace(workspace, view=replace(workspace.view, show_optimum=False))
        )
        self._scatter.refresh()
        count = tr("{count:,} points.").format(count=len(workspace.run.problem.points))
        self._show_result(loaded, " ".join([count, *loaded.notes]), "")

    def _fail(self, error: Exception) -> None:
        self._show_result(None, str(error), "error")
        if not isinstance(error, InputError):
            raise error

    def _show_result(self, loaded: Loaded | None, text: str, tone: str) -> None:
        self._loaded = loaded
        self.ok.setEnabled(loaded is not None)
        self.summary.setText(text[:600])
        set_tone(self.summary, tone)
