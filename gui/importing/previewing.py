"""When a table is shown before it is opened. The launcher asks this before Qt is loaded."""

from typing import TYPE_CHECKING

from engine.files.loading import Request

if TYPE_CHECKING:
    from engine.tables import Table


def wants_preview(table: "Table", request: Request) -> bool:
    """Not if the command line named columns, or asked to play at once."""
    from engine.tables import ColumnChoice, deserves_preview

    return request.choice in (None, ColumnChoice()) and not request.play and deserves_preview(table)
