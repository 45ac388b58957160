"""Say which spellings were taken for one level, and ask where that leaves nothing to compare."""

from collections.abc import Iterable, Iterator

from engine.messages import listing, shortened, tr
from engine.tables.refusals import options
from engine.tables.table import Advised, NeedsChoice, TableColumn


def spelling_notes(columns: Iterable[TableColumn]) -> Iterator[str]:
    if columns := [column for column in columns if column.merged]:
        merges = (
            f"{shortened(column.name)}: {listing(map(' = '.join, column.merged), most=5)}"
            for column in columns
        )
        yield Advised(
            tr("Spellings that count as one: {spellings}.").format(spellings="; ".join(merges)),
            _advice(columns[0]),
            tr("To undo that, choose “Keep apart” in the import preview."),
        )


def require_distinct(column: TableColumn) -> None:
    if column.merged and len(column.classes) == 1:
        cause = tr("The values of “{name}” differ only in letter case or spelling: {spellings}.")
        raise NeedsChoice(
            cause.format(name=shortened(column.name), spellings=listing(column.merged[0])),
            _advice(column),
            tr("If they mean different things, choose “Keep apart” beside the column."),
        )


def _advice(column: TableColumn) -> str:
    advice = tr("If they mean different things, give {options}.")
    return advice.format(options=options("--keep-apart", column.name))
