"""Collect each column's cells, then say what it holds and how its numbers are written."""

from collections.abc import Sequence
from itertools import filterfalse, islice

from engine.messages import tr
from engine.tables.cells import (
    JOINT,
    distinct_classes,
    is_no_value,
    is_number,
    possible_decimals,
)
from engine.tables.model import Column, Layout, Row

MAX_CLASSES = 50
MAX_SPELLINGS = 4 * MAX_CLASSES
SAMPLE_CELLS = 100
ROW_NAME_HEADERS = ("", "Unnamed: 0", "rownames", "row.names")


class Collector:
    """One column's cells, with samples that are small enough to look at one by one."""

    def __init__(self) -> None:
        self.packed: list[str] = []
        self.spellings: dict[str, None] = {}  # a set that keeps its order
        self.sample: list[str] = []
        self.marked: dict[str, list[str]] = {".": [], ",": []}

    def add(self, cells: Sequence[str]) -> None:
        packed = JOINT.join(cells)
        self.packed.append(packed)
        if len(self.spellings) <= MAX_SPELLINGS and not self.spellings.keys() >= set(cells):
            self.spellings.update(dict.fromkeys(islice(dict.fromkeys(cells), MAX_SPELLINGS + 1)))
        # Blocks 1, 2, 4, 8, …: a spread over a file whose length is not known yet.
        if len(self.packed).bit_count() == 1 or not self.sample:
            self.sample += islice(filterfalse(is_no_value, filter(None, cells)), SAMPLE_CELLS)
        for mark, found in self.marked.items():
            if len(found) < SAMPLE_CELLS and mark in packed:
                found += islice((cell for cell in cells if mark in cell), SAMPLE_CELLS)

    def is_numeric(self) -> bool:
        return bool(self.sample) and 2 * sum(map(is_number, self.sample)) >= len(self.sample)

    def proven_decimals(self) -> set[str]:
        """The marks that some cell, such as 1.5 or 1.234,5, can only be read with."""
        cells = self.marked["."] + self.marked[","]
        return {marks for marks in map(possible_decimals, cells) if len(marks) == 1}

    def number_with(self, mark: str) -> str | None:
        return next(filter(is_number, self.marked[mark]), None)


def describe_columns(
    collectors: list[Collector], names: Row | None, layout: Layout
) -> tuple[Column, ...]:
    numeric = [collector.is_numeric() for collector in collectors]
    proofs = [
        _proof(collector, layout) if is_numeric else set()
        for collector, is_numeric in zip(collectors, numeric, strict=True)
    ]
    whole_table = set().union(*proofs)
    columns = []
    for index, collector in enumerate(collectors):
        name = names[index] if names else ""
        decimal = layout.decimal or _decimal(collector, proofs[index] or whole_table, layout)
        classes = distinct_classes(collector.spellings, decimal)
        is_filled = bool(collector.sample or classes)
        if len(collector.spellings) > MAX_SPELLINGS or len(classes) > MAX_CLASSES:
            classes = ()
        is_row_names = index == 0 and names is not None and name in ROW_NAME_HEADERS
        if numeric[index]:
            example = collector.number_with(",") or collector.number_with(".") or ""
        else:
            example = next(filterfalse(is_number, collector.sample), "")
        columns.append(
            Column(
                name=name or tr("Column {number}").format(number=index + 1),
                numeric=numeric[index],
                candidate=is_filled and not is_row_names,
                classes=classes,
                decimal=decimal,
                example=example,
                packed=tuple(collector.packed),
            )
        )
    # Trailing separators make columns with neither a name nor a value.
    while len(columns) > 2 and not columns[-1].candidate:
        if names and names[len(columns) - 1]:
            break
        columns.pop()
    return tuple(columns)


def _proof(collector: Collector, layout: Layout) -> set[str]:
    proof = collector.proven_decimals()
    # In a workbook, and between commas, nobody writes a thousand as 1.000.
    if layout.separator in (None, ",") and collector.number_with("."):
        proof.add(".")
    return proof


def _decimal(collector: Collector, proof: set[str], layout: Layout) -> str | None:
    """The column's decimal mark; None if it matters and the file does not settle it."""
    if len(proof) == 1:
        return next(iter(proof))
    # Semicolons are the separator where 1.234 may well be over a thousand.
    if collector.number_with(",") or (layout.separator == ";" and collector.number_with(".")):
        return None
    return "."
