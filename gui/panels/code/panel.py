"""The editor above the verdicts, with the buttons between them."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog, QProgressBar, QSplitter

from engine.code.comparing import obstacle
from engine.code.explaining import describe_comparison
from engine.code.findings import Place
from engine.code.source import Source, writable
from engine.code.stubs import starter
from engine.limits import MAX_TYPED_CODE
from engine.messages import shortened, tr
from gui.actions.session_actions import make_action
from gui.look import theme
from gui.panels.code.editor import Editor
from gui.panels.code.runner import Runner
from gui.panels.code.verdicts import Verdicts, colour_of
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.basic import ShortLabel, Stretched, button, column, holder, label, row, say
from gui.widgets.widget_panel import WidgetPanel


class CodePanel(WidgetPanel):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session = session
        self.runner = runner = Runner.of(session, analyses)
        self.editor, self.verdicts = Editor(), Verdicts()
        self._shown: str | Source | None = None
        self._cell_starts = [0]  # the line before each cell, in the editor
        action = make_action(self, tr("Check"), runner.check, "Ctrl+Return", "Ctrl+Enter")
        self.check = button(tr("Check"), runner.check, action.toolTip())
        self.check.setObjectName("primary")
        tip = tr("Train your code and ours on these points, from step 0")
        self.watch = button(tr("Watch it run"), self._watch, tip)
        self.stop = button(tr("Stop"), self._stop)
        tip = tr("Run a .py file or a notebook, now and whenever it is saved")
        self.open = button(tr("Check a file…"), self._choose_file, tip)
        self.close_file = button(tr("Back to typed code"), runner.use_typed_code)
        self.state, self.outcome = ShortLabel(tone="muted"), label(wrap=True)
        self.bar = QProgressBar(textVisible=False)
        files = self.open, self.close_file
        buttons = row(self.check, self.watch, self.stop, Stretched(self.state), *files)
        self._lower = holder(column(buttons, self.bar, self.outcome, self.verdicts, spacing=4))
        self._lower.setMinimumWidth(1)
        split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=6)
        split.addWidget(self.editor)
        split.addWidget(self._lower)
        split.setSizes([5_600, 4_400])
        self.setLayout(column(split, margins=(5, 3, 5, 0)))
        self.editor.textChanged.connect(self._keep_typing)
        self.verdicts.chosen.connect(self._go_to)

    def refresh(self) -> None:
        runner, colours = self.runner, theme.current()
        self._show_code()
        self._lower.setHidden(self.exporting)
        self.watch.setVisible(runner.may_watch)
        self.open.setVisible(not runner.file)
        self.close_file.setVisible(bool(runner.file))
        self.stop.setVisible(runner.is_watching or runner.comparison is not None)
        self.state.show_text(self._state())
        self._show_comparison()
        if runner.error:
            self.verdicts.show_text(runner.error, colours.error)
        elif runner.report:
            self.verdicts.show_report(runner.report)
        elif runner.is_busy:
            self.verdicts.show_text(tr("Checking your code…"), colours.muted)
        else:
            has_stub = not runner.file and "    pass" in runner.typed
            texts = [tr("Write a function in place of “pass”.")] if has_stub else []
            texts.append(tr("Check runs the code, with your own rights on this computer."))
            self.verdicts.show_text(" ".join(texts), colours.muted)
        self.editor.mark(self._marks())

    def _watch(self) -> None:
        self.runner.watch()
        self.window().setFocus()  # Space pauses, and the arrows step.

    def _stop(self) -> None:
        self._session.pause()
        self.runner.stop()

    def _state(self) -> str:
        runner = self.runner
        if runner.is_busy and runner.comparison:
            text = tr("Running step {step:,} of {steps:,}…")
            return text.format(step=runner.comparison.step, steps=runner.comparison.steps)
        if runner.is_busy and runner.report:
            return tr("Running…")
        if runner.file:
            text = tr("{name} is checked whenever it is saved.")
            return text.format(name=runner.file.name) if runner.follows_file else runner.file.name
        return tr("Changed since the last check.") if runner.is_outdated else ""

    def _show_code(self) -> None:
        runner = self.runner
        code = runner.source if runner.file else runner.typed
        if code == self._shown:
            return
        stays_put = isinstance(code, Source) and isinstance(self._shown, Source)
        position, self._shown = self.editor.verticalScrollBar().value(), code
        cells = (code,) if isinstance(code, str) else _listed(code)
        self._cell_starts = [0]
        for cell in cells:
            self._cell_starts.append(self._cell_starts[-1] + cell.count("\n"))
        text = "".join(cells)
        if runner.file and len(text) > MAX_TYPED_CODE:
            text = f"{text[:MAX_TYPED_CODE]}…"
        with QSignalBlocker(self.editor):
            self.editor.setPlainText(text)
        self.editor.setReadOnly(bool(runner.file))
        self.editor.verticalScrollBar().setValue(position if stays_put else 0)
        if text.endswith("    pass\n") and text != starter():  # A lesson has added a stub.
            self.editor.moveCursor(QTextCursor.MoveOperation.End)

    def _show_comparison(self) -> None:
        runner, problem = self.runner, self._session.run.problem
        comparison, text, tone = runner.comparison, "", "warning"
        if comparison:
            text = describe_comparison(comparison, problem.settings.standardize)
            has_failed = comparison.ending and comparison.ending.cause != "done"
            tone = "warning" if comparison.parting or has_failed else "success"
        elif runner.is_watching:
            text = obstacle(problem)
        say(self.outcome, shortened(text, 500), tone)
        self.bar.setVisible(bool(comparison and runner.is_busy and not comparison.ending))
        self.bar.setValue(100 * comparison.step // comparison.steps if comparison else 0)

    def _marks(self) -> dict[int, str]:
        report = self.runner.report
        if report is None or self.runner.is_outdated:
            return {}
        written = (each for each in report.findings if each.verdict != "unwritten")
        places = [(each.place_to_look, colour_of(each)) for each in written]
        places.append((report.fault.place if report.fault else None, theme.current().error))
        return {self._line(place): colour for place, colour in places if place}

    def _line(self, place: Place) -> int:
        if place.cell is None or place.cell > len(self._cell_starts):
            return place.line
        return self._cell_starts[place.cell - 1] + 1 + place.line

    def _go_to(self, place: Place | None) -> None:
        if place and self._line(place) <= self.editor.blockCount():
            self.editor.go_to(self._line(place))

    def _keep_typing(self) -> None:
        text = writable(self.editor.toPlainText())
        if isinstance(self._shown, str) and not self.runner.file and text != self._shown:
            self._shown = text
            self._session.set_code(None if text == starter() else text)

    def _choose_file(self) -> None:
        kinds = tr("Python files and notebooks") + " (*.py *.ipynb)"
        name, _ = QFileDialog.getOpenFileName(self.window(), tr("Check a File"), "", kinds)
        if name:
            self.runner.show_file(Path(name))
            self.runner.check()


def _listed(source: Source | None) -> tuple[str, ...]:
    """Each of a notebook's cells of code under its number."""
    if source is None or not source.is_notebook:
        return source.cells if source else ()
    heading = "# ── " + tr("Cell {number}")
    return tuple(
        f"{heading.format(number=number)}\n{cell}\n\n" if cell else ""
        for number, cell in enumerate(source.cells, 1)
    )
