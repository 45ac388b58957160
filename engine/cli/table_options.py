"""The options that say how to read a table, and which of its columns to use."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from typing import TYPE_CHECKING

from engine.messages import InputError, tr

if TYPE_CHECKING:
    from engine.tables import ColumnChoice, Layout

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "blanks": " "}


def add_table_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("columns (COL is a name, or a number from 1)")).add_argument
    add("--x", metavar="COL", action="append", help=tr("a feature; once for each"))
    add("--y", metavar="COL", help=tr("the label (default: the last column)"))
    add("--positive", metavar="V", help=tr("the label that is class 1"))
    add("--negative", metavar="V", help=tr("the label that is class 0"))
    add(
        "--against-rest", action="store_true", default=None, help=tr("every other label is class 0")
    )
    add("--category", metavar="COL", action="append", help=tr("take its numbers as levels"))
    add(
        "--reference",
        metavar="COL=V",
        action="append",
        type=level,
        help=tr("the level with no term"),
    )
    add("--interaction", metavar="COL", action="append", nargs=2, help=tr("add their products"))

    title = tr(
        'shaping (a RULE is such as "year>79"; --x takes RULE, log(COL) and COL^N, --y RULE)'
    )
    add = parser.add_argument_group(title).add_argument
    add(
        "--where", dest="row_rules", metavar="RULE", action="append", help=tr("use only these rows")
    )
    add("--bands", metavar="COL=A,B", action="append", help=tr("below A, A to below B, and from B"))

    add = parser.add_argument_group(tr("grouped rows")).add_argument
    add("--count", metavar="COL", help=tr("each row occurs this often"))
    add(
        "--trials",
        metavar="COL",
        help=tr("the label counts successes out of this many, or is their share"),
    )
    add("--failures", metavar="COL", help=tr("the label counts successes, and this failures"))

    add = parser.add_argument_group(tr("reading a table")).add_argument
    add(
        "--missing",
        metavar="V",
        action="append",
        help=tr("a code for a missing cell, such as 9999"),
    )
    add("--keep-apart", metavar="COL", action="append", help=tr("AA, Aa and aa are three levels"))
    add("--sheet", metavar="S", help=tr("the sheet of a workbook"))
    add("--encoding", metavar="E", help=tr("such as utf-8 or gbk"))
    add(
        "--separator",
        metavar="S",
        help=tr("one of: {names}; or the character").format(names=", ".join(SEPARATORS)),
    )
    add("--decimal", choices=(".", ","), metavar=".|,", help=tr("the decimal mark"))
    add("--header", action=BooleanOptionalAction, help=tr("whether a row names the columns"))


def table_options(options: Namespace) -> tuple["Layout", "ColumnChoice"]:
    from engine.tables import ColumnChoice, Layout

    layout = Layout(
        sheet=options.sheet,
        separator=SEPARATORS.get(options.separator, options.separator),
        header=options.header,
        encoding=options.encoding,
        decimal=options.decimal,
        missing=tuple(options.missing or ()),
        keep_apart=tuple(options.keep_apart or ()),
    )
    choice = ColumnChoice(
        x=tuple(options.x or ()),
        y=options.y,
        positive=options.positive,
        negative=options.negative,
        against_rest=bool(options.against_rest),
        all_classes=options.multiclass is not None,
        categories=tuple(options.category or ()),
        references=tuple(options.reference or ()),
        interactions=tuple((first, second) for first, second in options.interaction or ()),
        count=options.count,
        trials=options.trials,
        failures=options.failures,
        where=tuple(options.row_rules or ()),
        bands=tuple(options.bands or ()),
    )
    return layout, choice


def example_choice(options: Namespace) -> "ColumnChoice | None":
    """Of the table options, an example takes those that choose columns, and a saved file none."""
    parser = ArgumentParser()
    add_table_options(parser)
    given = [name for name in vars(parser.parse_args([])) if getattr(options, name) is not None]
    if not given:
        return None
    layout, choice = table_options(options)
    for name in given:
        if hasattr(layout, name) or not options.example:
            option = "--where" if name == "row_rules" else "--" + name.replace("_", "-")
            raise InputError(tr("{option} applies only to a table.").format(option=option))
    return choice


def level(text: str) -> tuple[str, str]:
    """The first = parts them, since a level such as >=65 may hold another."""
    column, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(tr("write {text} as COL=V").format(text=text))
    return column, value
