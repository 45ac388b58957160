"""Find the column that the user names."""

from collections.abc import Mapping, Sequence

from engine.messages import InputError, listing, shortened, tr
from engine.tables.cells.classes import text_key
from engine.tables.cells.meaning import tidy
from engine.tables.refusals import column_list
from engine.tables.table import NeedsChoice, Table, TableColumn, Wanted


def place_of(names: Sequence[str], wanted: str) -> int | None:
    """By its name, by its name in any case, or by its number; None unless just one fits."""
    name = tidy(wanted)
    matches = (
        [at for at, each in enumerate(names) if each == name]
        or [at for at, each in enumerate(names) if each.casefold() == name.casefold()]
        or [at for at in range(len(names)) if str(at + 1) == name]
    )
    return matches[0] if len(matches) == 1 else None


def no_such_column(wanted: str, names: Sequence[str]) -> InputError:
    cause = tr("No single column is called “{name}”.").format(name=shortened(wanted))
    columns = tr("The columns are: {columns}.").format(columns=listing(names))
    return InputError(f"{cause} {columns}")


def column_called(name: str, named: Mapping[TableColumn, str]) -> TableColumn | None:
    """In a second table: spelt so, or else spelt like it."""
    found = [each for each, shown in named.items() if shown == name]
    found = found or [each for each, shown in named.items() if text_key(shown) == text_key(name)]
    if len(found) > 1:
        message = tr("The second table has several columns called “{name}”.")
        raise InputError(message.format(name=shortened(name)))
    return found[0] if found else None


def find_column(table: Table, wanted: Wanted) -> TableColumn:
    names = [column.name for column in table.columns]
    place = wanted if isinstance(wanted, int) else place_of(names, wanted)
    if place is None or place not in range(len(names)):
        raise NeedsChoice(
            tr("No single column is called “{name}”.").format(name=shortened(str(wanted))),
            tr("Give a name or a number.") + " " + column_list(table),
        )
    return table.columns[place]
