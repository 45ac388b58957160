"""The import preview's parsing options, folded away until they are wanted."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from engine.messages import tr
from engine.tables import Layout, Table
from engine.tables.reading.reader import ENCODING_NAMES
from gui.widgets.basic import Choices, column, fold_button, holder, label, row

# These are never guessed, because they would be mistaken for the others.
MORE_ENCODINGS = {
    "big5": "Big5",
    "shift_jis": "Shift JIS",
    "cp949": "EUC-KR",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
}


class LayoutChooser(QWidget):
    def __init__(self, layout: Layout, chosen: Callable[[Layout], None]) -> None:
        super().__init__()
        self.given, self._chosen = layout, chosen
        separators = {
            ",": tr("Comma"),
            ";": tr("Semicolon"),
            "\t": tr("Tab"),
            "|": "|",
            " ": tr("Blanks"),
            "，": "，",
            "；": "；",
        }
        encodings = ENCODING_NAMES | MORE_ENCODINGS
        if layout.encoding:
            encodings.setdefault(layout.encoding, layout.encoding)
        self._options: dict[str, tuple[str, dict[Any, str]]] = {
            "sheet": (tr("Sheet"), {}),
            "separator": (tr("Separator"), separators),
            "header": (tr("Header row"), {True: tr("Yes"), False: tr("No")}),
            "decimal": (tr("Decimal mark"), {".": "1.5", ",": "1,5"}),
            "encoding": (tr("Encoding"), encodings),
        }
        self.boxes = {
            key: Choices(title, options, partial(self.change, key))
            for key, (title, options) in self._options.items()
        }
        self._fields = {
            key: holder(column(label(box.accessibleName(), "muted"), box, spacing=2))
            for key, box in self.boxes.items()
        }
        self._body = holder(row(*self._fields.values(), spacing=10))
        self._body.hide()
        self.fold = fold_button(tr("How the file is read"))
        self.fold.toggled.connect(self._body.setVisible)
        self.setLayout(column(row(self.fold, None), self._body, spacing=2))
        self.show_table(None)

    def show_table(self, table: Table | None) -> None:
        """Each box says what was worked out. They unfold if that is in doubt."""
        found = table.layout if table else self.given
        sheets = table.sheets if table else tuple(self._options["sheet"][1])
        self._options["sheet"] = tr("Sheet"), {sheet: sheet for sheet in sheets}
        for key, (_, options) in self._options.items():
            guess = options.get(getattr(found, key)) if getattr(self.given, key) is None else None
            automatic = tr("Automatic: {value}").format(value=guess) if guess else tr("Automatic")
            self.boxes[key].set_options(options if key == "sheet" else {None: automatic} | options)
            self.boxes[key].show_value(getattr(found if key == "sheet" else self.given, key))
        for key in ("sheet", "separator", "encoding"):
            self._fields[key].setVisible((key == "sheet") == bool(sheets))
        if table and (
            table.question
            or found.encoding not in (None, "utf-8")
            or any(each.numeric and each.decimal is None for each in table.columns)
        ):
            self.fold.setChecked(True)

    def change(self, key: str, value: Any) -> None:
        if getattr(self.given, key) != value:
            if key not in ("missing", "keep_apart"):  # The columns may become others.
                self.given = replace(self.given, keep_apart=())
            self.given = replace(self.given, **{key: value})
            self._chosen(self.given)
