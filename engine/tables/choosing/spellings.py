"""Say which spellings were taken for one level, and ask where that leaves nothing to compare."""

from collections.abc import Iterable, Iterator

from engine.messages import listing, shortened, tr
from engine.tables.refusals import options
from engine.tables.table import Advised, NeedsChoice, TableColumn


def merged_spellings(column: TableColumn) -> str:
    return listing((" = ".join(each) for each in column.merged), most=5)


def spelling_notes(columns: Iterable[TableColumn]) -> Iterator[str]:
    for column in columns:
        if column.merged:
            yield Advised(
                tr("In the column “{name}”, spellings are merged: {spellings}.").format(
                    name=shortened(column.name), spellings=merged_spellings(column)
                ),
                _advice(column),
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
