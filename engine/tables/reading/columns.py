"""Collect each column's cells, then say what it holds and how its numbers are written."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse, islice

import numpy as np

from engine.messages import tr
from engine.tables.cells.classes import class_key, class_named, spellings_by_class, typed_keys
from engine.tables.cells.meaning import (
    JOINT,
    is_bare_number,
    is_no_value,
    is_number,
    plain,
    possible_decimals,
    split_unit,
    to_number,
)
from engine.tables.reading.header import Head
from engine.tables.table import Layout, Numbers, Row, TableColumn

MAX_SPELLINGS = 300
SAMPLE_CELLS = 100
LONGEST_SCALE = 12
ROW_NAME_HEADERS = ("", "Unnamed: 0", "rownames", "row.names")
_COUNTED = "row|case|record|serial|sample|roll|student|subject|patient|customer|user|passenger|emp"
_ID_NAME = re.compile(
    rf"(.* )?(id|uid|uuid|identifier)|id .*|#|index|idx|obs|observation|row|sno|s no|sl no|nr"
    rf"|({_COUNTED})( code)? ?(id|no|nr|num|number)|.*(编号|序号|学号|工号|考号|卡号|[^ -~]id)"
)


class Collector:
    """One column's cells, with samples that are small enough to look at one by one."""

    def __init__(self) -> None:
        self.parts: list[str | Numbers] = []
        self.spellings: dict[str, None] = {}  # a set that keeps its order
        self.sample: list[str] = []
        self.marked: dict[str, list[str]] = {".": [], ",": []}
        self.has_plain_fractions = False

    def add(self, cells: Sequence[str]) -> None:
        packed = JOINT.join(cells)
        self.parts.append(packed)
        if len(self.spellings) <= MAX_SPELLINGS and not self.spellings.keys() >= set(cells):
            self.spellings.update(dict.fromkeys(islice(dict.fromkeys(cells), MAX_SPELLINGS + 1)))
        if self._wants_sample():
            self.sample += islice(filterfalse(is_no_value, filter(None, cells)), SAMPLE_CELLS)
        for mark, found in self.marked.items():
            if len(found) < SAMPLE_CELLS and mark in packed:
                found += islice((cell for cell in cells if mark in cell), SAMPLE_CELLS)

    def add_numbers(self, values: Numbers) -> None:
        self.parts.append(values)
        if len(self.spellings) <= MAX_SPELLINGS:
            distinct = np.unique(values)[: MAX_SPELLINGS + 1].tolist()
            self.spellings.update(dict.fromkeys(map(plain, distinct)))
        if self._wants_sample():
            self.sample += ["0"] * min(int(np.isfinite(values).sum()), SAMPLE_CELLS)  # its kind
        self.has_plain_fractions = self.has_plain_fractions or bool(
            (np.floor(values) < values).any()
        )

    def _wants_sample(self) -> bool:
        """Blocks 1, 2, 4, 8, …: a spread over a file whose length is not known yet."""
        return len(self.parts).bit_count() == 1 or not self.sample

    def unit(self, missing: tuple[str, ...]) -> str | None:
        """The commonest unit of its numbers, which may be ""; None for a column of text."""
        codes = typed_keys(missing, None)
        units: Counter[str] = Counter()
        texts: Counter[str] = Counter()
        for cell, times in Counter(self.sample).items():
            if codes and class_key(cell, None) in codes:
                continue
            if is_bare_number(cell):
                units[""] += times
            elif is_number(cell):
                units[split_unit(cell)[1]] += times
            else:
                texts[cell] = times
        # In a scale such as 1, 2, 3+, the text is a level like the others.
        recurring = sum(times for times in texts.values() if times > 2)
        is_scale = len(self.spellings) <= LONGEST_SCALE and recurring > units.total() / 5
        is_numeric = units.total() >= max(1, texts.total()) and not is_scale
        return units.most_common(1)[0][0] if is_numeric else None

    def proven_decimals(self) -> set[str]:
        """The marks that some cell, such as 1.5 or 1.234,5, can only be read with."""
        cells = self.marked["."] + self.marked[","]
        if self.has_plain_fractions:
            cells = [".5", *self.marked[","]]
        return {marks for marks in map(possible_decimals, cells) if len(marks) == 1}

    def proves_point(self) -> bool:
        return any(possible_decimals(cell) == "." for cell in self.marked["."])

    def number_with(self, mark: str) -> str | None:
        return next(filter(is_number, self.marked[mark]), None)

    def points_may_mark_thousands(self) -> bool:
        """As in 1.050 beside 850: decimals would be written alike, and be of a like size."""
        cells = [split_unit(cell)[0] for cell in [*self.sample, *self.spellings, *self.marked["."]]]
        marked = [cell for cell in cells if "." in cell and possible_decimals(cell) == ".,"]
        bare = [abs(to_number(cell, ".")) for cell in cells if cell.lstrip("+-").isdecimal()]
        largest = max((number for number in bare if number < 1000), default=0)
        return largest > 0 and any(
            cell.endswith("0") or largest > max(99, 10 * abs(to_number(cell, ".")))
            for cell in marked
        )


def describe_columns(
    collectors: list[Collector], head: Head, layout: Layout
) -> tuple[TableColumn, ...]:
    names = head.names
    units = [collector.unit(layout.missing) for collector in collectors]
    for index, levels in head.declared.items():
        units[index] = units[index] if all(map(is_number, levels)) else None
    proofs = [
        set() if unit is None else _proof(collector, layout)
        for collector, unit in zip(collectors, units, strict=True)
    ]
    whole_table = set().union(*proofs)
    columns = []
    for index, (collector, unit) in enumerate(zip(collectors, units, strict=True)):
        decimal = layout.decimal or _decimal(collector, proofs[index] or whole_table, layout)
        declared = head.declared.get(index, ())
        cells = collector.spellings if len(collector.spellings) <= MAX_SPELLINGS else ()
        spelt = spellings_by_class(cells, decimal, layout.missing, declared)
        classes = tuple(class_named(spellings[0], decimal) for spellings in spelt)
        is_filled = bool(classes) or len(collector.spellings) > MAX_SPELLINGS
        if unit is None:
            example = next(filterfalse(is_number, collector.sample), "")
        else:
            example = collector.number_with(",") or collector.number_with(".") or ""
        column = TableColumn(
            name=(names and names[index]) or tr("Column {number}").format(number=index + 1),
            numeric=unit is not None,
            candidate=is_filled and not (names and _names_rows(names, index, classes)),
            classes=classes,
            merged=tuple(each for each in spelt if len(each) > 1 and unit is None),
            decimal=decimal,
            proven_decimals=frozenset(collector.proven_decimals()),
            unit=unit or "",
            stated_unit=head.units[index] if head.units else "",
            example=example,
            missing=layout.missing,
            nominal=bool(declared),
            parts=tuple(collector.parts),
        )
        are_declared_apart = any(set(each) <= set(declared) for each in column.merged)
        columns.append(kept_apart(column) if are_declared_apart else column)
    # Trailing separators make columns with neither a name nor a value.
    while len(columns) > 2 and not columns[-1].candidate:
        if names and names[len(columns) - 1]:
            break
        columns.pop()
    return tuple(columns)


def kept_apart(column: TableColumn) -> TableColumn:
    """With a class for each spelling, as the genotypes AA, Aa and aa need."""
    spellings = {class_named(each[0], column.decimal): sorted(each) for each in column.merged}
    classes = tuple(each for name in column.classes for each in spellings.get(name, [name]))
    return replace(column, classes=classes, merged=())


def words(name: str) -> str:
    """PassengerId and passenger_id both give "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_./()-]", " ", name)
    return " ".join(spaced.casefold().split())


def _names_rows(names: Row, index: int, classes: tuple[str, ...]) -> bool:
    if index == 0 and names[0] in ROW_NAME_HEADERS:
        return True
    name = words(names[index])
    if name == "no":  # short for "number", unless it counts those who said no
        return index == 0 and "yes" not in map(words, names)
    return len(name) < 100 and bool(_ID_NAME.fullmatch(name)) and classes != ("0", "1")


def _proof(collector: Collector, layout: Layout) -> set[str]:
    proof = collector.proven_decimals()
    # A workbook's numbers have no marks, and between commas a thousand is hardly ever 1.000.
    if collector.number_with(".") and (
        layout.separator is None
        or (layout.separator == "," and (proof or not collector.points_may_mark_thousands()))
    ):
        proof.add(".")
    return proof


def _decimal(collector: Collector, proof: set[str], layout: Layout) -> str | None:
    """The column's decimal mark; None if it matters and the file does not settle it."""
    if len(proof) == 1:
        return next(iter(proof))
    if collector.number_with(","):
        return None
    # Semicolons are the separator where 1.234 may well be over a thousand.
    if collector.number_with("."):
        return None if layout.separator == ";" or collector.points_may_mark_thousands() else "."
    return "."
