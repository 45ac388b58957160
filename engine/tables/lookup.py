"""Find the column that the user names."""

from engine.messages import shortened, tr
from engine.tables.cells.meaning import tidy
from engine.tables.refusals import column_list
from engine.tables.table import NeedsChoice, Table, TableColumn, Wanted


def find_column(table: Table, wanted: Wanted) -> TableColumn:
    columns = table.columns
    if isinstance(wanted, int):
        matches = [column for index, column in enumerate(columns) if index == wanted]
    else:
        name = tidy(wanted)
        matches = (
            [column for column in columns if column.name == name]
            or [column for column in columns if column.name.casefold() == name.casefold()]
            or [column for number, column in enumerate(columns, 1) if str(number) == name]
        )
    if len(matches) != 1:
        raise NeedsChoice(
            tr("No single column is called “{name}”.").format(name=shortened(str(wanted))),
            tr("Give a name or a number.") + " " + column_list(table),
        )
    return matches[0]
