"""The Export menu's commands."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.messages import InputError, Progress, tr
from engine.runs.snapshot import Snapshot, take_snapshot
from gui.documents import prompts
from gui.documents.desk import Desk
from gui.documents.saver import saved_message
from gui.long_tasks import Task, as_task


class Exports:
    """Each takes the work as it is when asked for; training goes on meanwhile."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._window, self._session = desk, desk.window, desk.session

    def picture(self, panel: str) -> None:
        self._draw(panel, {".png": tr("PNG picture"), ".svg": tr("SVG drawing")})

    def animation(self) -> None:
        if not self._session.step:
            raise InputError(tr("There is no run to animate yet. Press Play first."))
        self._draw("all", {".gif": tr("GIF animation")})

    def copy_picture(self, panel: str) -> None:
        from gui.exporting.pictures import export_picture

        self._start(export_picture(self._session.workspace, panel, None), tr("Copied the picture."))

    def points(self) -> None:
        from engine.files.spreadsheets import write_points

        self._write_step("points", {".csv": tr("CSV table")}, write_points)

    def weights(self) -> None:
        from engine.files.coefficients import write_coefficients

        self._write_step("weights", {".csv": tr("CSV table")}, write_coefficients)

    def predict(self) -> None:
        """The table is read first, so that a missing column is refused before a name is asked."""
        run, step = self._session.run, self._session.step
        if not self._session.snapshot.model.parameters.any():
            refusal = tr("There is no model to predict with yet. Press Play first.")
            self._desk.notices.show_error(refusal)
            return
        source = prompts.table_to_open(self._window, tr("Predict for a Table"), self._desk.folder)
        if not source:
            return

        def task() -> Task:
            from engine.files import predicting, testing
            from engine.tables import without_advice
            from engine.tables.table import Advised

            snapshot = yield lambda progress: take_snapshot(run, step, progress)
            problem, model = snapshot.problem, snapshot.model
            try:
                cases = yield lambda progress: predicting.read_cases_for(
                    problem, source, progress=progress
                )
            except InputError as error:
                raise InputError(without_advice(error.text)) from error
            scored = yield lambda progress: predicting.score(problem, model, cases, progress)
            names = problem.dataset.names
            agreement, faults = yield lambda _: testing.agreement(names, cases, scored)
            # Their advice is about the import preview, which this table does not get.
            notes = (each.cause if isinstance(each, Advised) else each for each in cases.notes)
            said = [*predicting.remarks(scored), *notes, *faults]
            if not scored.interval and not (snapshot.is_newest and run.ending == "converged"):
                said.append(
                    tr("The model is that of step {step:,}, before convergence.").format(step=step)
                )
            write = partial(predicting.write_predictions, problem, cases, scored)
            save = partial(self._save_predictions, source, write, said)
            if agreement:
                from gui.exporting.agreement import AgreementDialog

                dialog = AgreementDialog(self._window, source.name, agreement, " ".join(said))
                dialog.accepted.connect(save)
                dialog.open()
            else:
                save()

        self._desk.tasks.start(tr("Predicting…"), task())

    def history(self) -> None:
        from engine.files.spreadsheets import write_history

        run = self._session.run
        if path := self._ask("history", {".csv": tr("CSV table")}):
            self._write(path, lambda progress: write_history(run, path, progress))

    def script(self) -> None:
        from engine.files.script.writing import write_script

        self._write_step("run", {".py": tr("Python script")}, write_script)

    def _save_predictions(
        self, source: Path, write: Callable[[Path, Progress], None], said: list[str]
    ) -> None:
        proposed = source.with_name(f"{source.stem}-predicted.csv")
        kinds = {".csv": tr("CSV table")}
        if path := prompts.file_to_write(self._window, tr("Save the Predictions"), proposed, kinds):
            self._desk.recent.visit(path)
            self._write(path, partial(write, path), " ".join([saved_message(path), *said]))

    def _write_step(
        self, what: str, kinds: dict[str, str], write: Callable[[Snapshot, Path, Progress], None]
    ) -> None:
        run, step = self._session.run, self._session.step
        if path := self._ask(what, kinds):
            self._write(path, lambda progress: write(take_snapshot(run, step), path, progress))

    def _draw(self, panel: str, kinds: dict[str, str]) -> None:
        from gui.exporting.pictures import export_picture

        workspace = self._session.workspace
        if path := self._ask("plots" if panel == "all" else panel, kinds):
            self._start(export_picture(workspace, panel, path), saved_message(path))

    def _ask(self, what: str, kinds: dict[str, str]) -> Path | None:
        name = f"{Path(self._desk.documents.shown.name).stem}-{what}{next(iter(kinds))}"
        path = prompts.file_to_write(self._window, tr("Export"), self._desk.folder / name, kinds)
        if path:
            self._desk.recent.visit(path)
        return path

    def _write(self, path: Path, work: Callable[[Progress], None], done: str = "") -> None:
        self._start(as_task(work), done or saved_message(path))

    def _start(self, task: Task, done: str) -> None:
        self._desk.tasks.write(tr("Exporting…"), task, done)
