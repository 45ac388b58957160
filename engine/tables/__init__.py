"""The table reader: a file or a paste becomes a Table, and a choice of its columns a Selection."""

from engine.tables.choice import suggest
from engine.tables.model import Choice, Column, Layout, NeedsChoice, Selection, Table
from engine.tables.reader import parse_text, read_table
from engine.tables.selection import select

__all__ = [
    "Choice",
    "Column",
    "Layout",
    "NeedsChoice",
    "Selection",
    "Table",
    "parse_text",
    "read_table",
    "select",
    "suggest",
]
