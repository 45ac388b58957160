"""`logitlab check`: a verdict on each function in a student's file, or in a folder of them."""

import json
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from textwrap import indent
from threading import Event

from engine.cli.console import progress_line, remark, show, show_or_write
from engine.code.explaining import explain, refusal, unchecked_sentence
from engine.code.findings import Finding, Report
from engine.code.process import check
from engine.code.sentences import verdict_name
from engine.code.source import SUFFIXES, read_source, writable
from engine.files.spreadsheets import as_text
from engine.messages import Cancelled, InputError, tr

COLUMNS = ("sigmoid", "cost", "gradient", "descent")


def run_check(options: Namespace) -> int:
    if options.output and options.output.suffix.lower() != ".csv":
        raise InputError(tr("The name of the results’ file must end in .csv."))
    if options.path.is_dir():
        if options.json:
            raise InputError(tr("--json is for one file. A folder gives a CSV table."))
        return _check_files(_files_in(options.path), options.path, options.output)
    if options.output:
        return _check_files([options.path], options.path.parent, options.output)
    report = _report(options.path, Event())
    for name in report.unchecked:
        remark(unchecked_sentence(name))
    if options.json:
        show(json.dumps({"functions": {each.name: _as_json(each) for each in report.findings}}))
    else:
        show("\n".join(_as_text(each) for each in report.findings))
    return int(any(each.verdict != "right" for each in report.findings))


def _report(path: Path, stop: Event) -> Report:
    def heed() -> None:
        if stop.is_set():
            raise Cancelled

    report = check(read_source(path), heed)
    if refused := refusal(report):
        raise InputError(f"{path.name}: {' '.join(refused.lines())}")
    return report


def _as_json(finding: Finding) -> dict[str, object]:
    place = finding.place_to_look
    return {
        "verdict": finding.verdict,
        "slip": finding.slip,
        "line": place and place.line,
        "cell": place and place.cell,
        "message": "\n".join(explain(finding).lines()),
        "printed": finding.printed,
    }


def _as_text(finding: Finding) -> str:
    lines = explain(finding).lines()
    if finding.printed:
        shown = "".join(c if c.isprintable() or c in "\n\t" else " " for c in finding.printed)
        lines += [tr("It printed:"), indent(shown.rstrip(), "  ")]
    heading = f"{finding.name} {verdict_name(finding)}"
    return "\n".join([heading, *(indent(line, "    ") for line in lines)])


def _files_in(folder: Path) -> list[Path]:
    """Not those in hidden folders, such as Jupyter's checkpoints, or in a virtual environment."""
    files = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__")) or (path / "pyvenv.cfg").exists():
            continue
        if path.is_dir() and not path.is_symlink():
            files += _files_in(path)
        elif path.suffix.lower() in SUFFIXES:
            files.append(path)
    return files


def _check_files(files: list[Path], folder: Path, output: Path | None) -> int:
    if not files:
        raise InputError(tr("“{name}” has no .py or .ipynb files.").format(name=folder))
    rows, stop = [["file", "all_right", *COLUMNS, "notes"]], Event()
    with progress_line(tr("checking")) as progress, ThreadPoolExecutor(2) as pool:
        try:
            for row in pool.map(lambda path: _row(path, folder, stop), files):
                rows.append([as_text(writable(cell)) for cell in row])
                progress(len(rows) / (len(files) + 1))
        finally:
            stop.set()
    show_or_write(rows, output)
    right = sum(row[1] == "1" for row in rows)
    remark(tr("All is right in {right} of {count} files.").format(right=right, count=len(files)))
    return int(right < len(files))


def _row(path: Path, folder: Path, stop: Event) -> list[str]:
    name = path.relative_to(folder).as_posix()
    try:
        report = _report(path, stop)
    except InputError as error:
        return [name, "0", *[""] * len(COLUMNS), str(error)]
    cells: dict[str, list[str]] = {column: [] for column in COLUMNS}
    notes = [*map(unchecked_sentence, report.unchecked)]
    for each in report.findings:
        for column in ("cost", "gradient") if each.kind == "propagate" else (each.kind,):
            cells[column].append(f"{each.verdict}: {each.slip}" if each.slip else each.verdict)
        if each.verdict != "right":
            told = explain(each)
            notes.append(f"{each.name}: {told.sentence} {told.line}".strip())
    is_right = all(each.verdict == "right" for each in report.findings)
    return [name, str(int(is_right)), *map("; ".join, cells.values()), " ".join(notes)]
