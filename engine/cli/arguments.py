"""What can be typed after `logitlab`."""

import argparse
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Literal, NoReturn, get_args

from engine.cli.table_options import add_table_options, example_choice, table_options
from engine.files.loading import Request, is_saved_file
from engine.language import LANGUAGES, speak, terminal_language
from engine.limits import MAX_STEPS
from engine.maths.cost import PENALTIES
from engine.maths.losses import LOSSES
from engine.maths.optimizers import OPTIMIZERS
from engine.maths.softmax import MULTICLASS
from engine.messages import InputError, tr
from engine.problem.settings import Settings
from engine.view import MetricsOptions, PanelName

PLOTS = ("all", "data", "cost", *get_args(PanelName))
# Names that the table reader makes up. JSON is the same in every language.
NAMES_IN_JSON = ("Column {number}", "not {name}")


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str = "", **more: Any) -> None:
        super().__init__(prog, description=description, allow_abbrev=False, **more)

    def error(self, message: str) -> NoReturn:
        text = tr("{message} (see {program} --help)")
        raise InputError(text.format(message=message, program=self.prog))


def parse(words: list[str]) -> argparse.Namespace:
    """The result's `command` is "fit", "mark", "check" or "window"."""
    if words[:1] in (["mark"], ["check"]):
        _choose_language(words)
        parser = _mark_parser() if words[0] == "mark" else _check_parser()
        return parser.parse_args(words[1:], argparse.Namespace(command=words[0]))
    fit = words[:1] == ["fit"]
    if fit:
        _choose_language(words)
    parser = _fit_parser() if fit else _window_parser()
    parser.add_argument("--example", metavar="NAME", help=tr("built-in points in place of FILE"))
    add_table_options(parser)
    _add_training_options(parser)
    options = parser.parse_args(words[fit:], argparse.Namespace(command="fit" if fit else "window"))
    if options.file and options.example:
        parser.error(tr("give FILE or --example, not both"))
    if fit and not (options.file or options.example):
        parser.error(tr("give the FILE to fit"))
    if not fit and options.steps == 0:
        options.play = False  # Play at the step to stop at would mean "go on".
    Settings().changed(**given_settings(options))  # Refuses a bad value before any file is read.
    return options


def _choose_language(words: list[str]) -> None:
    """Before the rest is parsed, so that its help and its errors are in that language."""
    parser = _Parser(f"logitlab {words[0]}", add_help=False)
    parser.add_argument("--lang", choices=list(LANGUAGES), default=terminal_language())
    parser.add_argument("--json", action="store_true")
    options, _ = parser.parse_known_args(words)
    speak(options.lang, but=NAMES_IN_JSON if options.json else ())
    # argparse looks up its own words with this, and Python comes with no Chinese for them.
    vars(argparse)["_"] = lambda text: _argparse_words().get(text, text)


def _argparse_words() -> dict[str, str]:
    return {
        "usage: ": tr("usage: "),
        "positional arguments": tr("positional arguments"),
        "options": tr("options"),
        "show this help message and exit": tr("show this help message and exit"),
        "unrecognized arguments: %s": tr("unrecognized arguments: %s"),
        "argument %(argument_name)s: %(message)s": tr("argument %(argument_name)s: %(message)s"),
        "not allowed with argument %s": tr("not allowed with argument %s"),
        "expected one argument": tr("expected one argument"),
        "invalid choice: %(value)r (choose from %(choices)s)": tr(
            "invalid choice: %(value)r (choose from %(choices)s)"
        ),
        "invalid %(type)s value: %(value)r": tr("invalid %(type)s value: %(value)r"),
        "the following arguments are required: %s": tr("the following arguments are required: %s"),
    }


def request_from(options: argparse.Namespace) -> Request:
    request = Request(
        file=options.file,
        example=options.example,
        settings=given_settings(options),
        test_file=options.test,
        test_rule=options.test_where,
        start=None if options.init is None else tuple(options.init),
        steps=options.steps,
        speed=getattr(options, "speed", None),
        play=getattr(options, "play", False),
    )
    if options.file and not is_saved_file(options.file):
        layout, choice = table_options(options)
        return replace(request, layout=layout, choice=choice)
    return replace(request, choice=example_choice(options))


def given_settings(options: argparse.Namespace) -> dict[str, Any]:
    values = {field.name: getattr(options, field.name, None) for field in fields(Settings)}
    return {name: value for name, value in values.items() if value is not None}


def _window_parser() -> _Parser:
    parser = _Parser(
        "logitlab",
        "Learn and teach logistic regression.",
        epilog="To train without a window: logitlab fit --help. "
        "To mark homework: logitlab mark --help. To check your own code: logitlab check --help",
    )
    add = parser.add_argument
    add("file", metavar="FILE", nargs="?", type=Path, help="a table or a .logitlab file")
    add("--lesson", metavar="N", help="a built-in lesson's number, or a lesson file")
    add("--lang", choices=list(LANGUAGES), help="the window's language")
    add("--play", action="store_true", help="start training at once")
    add("--speed", metavar="N|max", type=speed, help="steps a second")
    return parser


def _fit_parser() -> _Parser:
    parser = _Parser("logitlab fit", tr("Train without a window."))
    parser.add_argument(
        "file", metavar="FILE", nargs="?", type=Path, help=tr("a table or a .logitlab file")
    )
    add = parser.add_argument_group(tr("output")).add_argument
    add("--json", action="store_true", help=tr("print one JSON object"))
    _add_language(add)
    add(
        "--summary",
        action="store_true",
        help=tr("the coefficient table, with errors and odds ratios"),
    )
    add("--folds", metavar="K|all", type=folds, help=tr("cross-validate; all leaves one out"))
    add("--predict", metavar="NEW", type=Path, help=tr("score the rows of a second table"))
    add("--history", metavar="F.csv", type=Path, help=tr("write every step"))
    add(
        "--predictions",
        metavar="F.csv",
        type=Path,
        help=tr("write the points, or NEW's rows, with predictions"),
    )
    add(
        "--plot",
        metavar="F.png|F.svg|F.gif",
        type=Path,
        help=tr("draw the result, or animate the run"),
    )
    add("--panel", choices=PLOTS, default="all", help=tr("which plot to draw (default: all)"))
    add("--script", metavar="F.py", type=Path, help=tr("write a NumPy script that repeats the run"))
    return parser


def _mark_parser() -> _Parser:
    parser = _Parser("logitlab mark", tr("Mark a folder of hand-ins."))
    add = parser.add_argument
    add("lesson", metavar="LESSON", help=tr("your lesson file, or a built-in lesson's number"))
    add("folder", metavar="FOLDER", type=Path, help=tr("the students' .handin files"))
    add("-o", "--output", metavar="F.csv", type=Path, help=tr("write the marks here, for Excel"))
    _add_language(add)
    return parser


def _check_parser() -> _Parser:
    description = tr("Run your own sigmoid, cost, gradient and descent, and name any slip.")
    parser = _Parser("logitlab check", description)
    add = parser.add_argument
    add("path", metavar="FILE", type=Path, help=tr("a .py file, a notebook, or a folder of them"))
    add("--json", action="store_true", help=tr("print one JSON object"))
    add("-o", "--output", metavar="F.csv", type=Path, help=tr("write a row for each file here"))
    _add_language(add)
    return parser


def _add_language(add: Callable[..., object]) -> None:
    text = tr("the language of messages (default: the system's)")
    add("--lang", choices=list(LANGUAGES), help=text)


def _add_training_options(parser: _Parser) -> None:
    group = parser.add_argument_group(tr("training options"))
    add = group.add_argument
    add("--alpha", metavar="A", type=float, help=tr("the learning rate (for a table: 1/L)"))
    add("--steps", metavar="N", type=count, help=tr("make exactly N updates"))
    add(
        "--init",
        metavar="w1,…,b",
        type=weights,
        help=tr("the start, in data units; write --init=…"),
    )
    add("--standardize", action=argparse.BooleanOptionalAction, help=tr("on for a table"))
    add("--loss", choices=list(LOSSES))
    add("--multiclass", choices=list(MULTICLASS), help=tr("keep three to twelve classes"))
    add("--degree", metavar="D", type=int, help=tr("polynomial terms, 1 to 6"))
    add("--lambda", metavar="L", dest="lam", type=float, help=tr("the strength of the penalty"))
    add("--penalty", choices=PENALTIES, help=tr("l1 takes weights to exactly 0 (default: l2)"))
    add("--optimizer", choices=list(OPTIMIZERS))
    add("--batch", metavar="N", type=count, help=tr("points in a mini-batch (0: all)"))
    one_of = group.add_mutually_exclusive_group().add_argument
    one_of("--holdout", metavar="F", type=float, help=tr("the share of each class to hold out"))
    one_of("--test", metavar="FILE", type=Path, help=tr("hold out a second table, with labels"))
    one_of("--test-where", metavar="RULE", help=tr('hold out these rows, such as "year>79"'))
    add("--seed", metavar="S", type=int, help=tr("for mini-batches, the hold-out set and folds"))
    add("--threshold", metavar="T", type=float, help=tr("class 1 when P(y=1) ≥ T (default: 0.5)"))


# argparse names these functions in its messages: "invalid count value".
def count(text: str) -> int:
    value = float(text)
    if not (0 <= value <= MAX_STEPS and value.is_integer()):
        message = tr("{text} is not a whole number from 0 to {most:.0e}")
        raise argparse.ArgumentTypeError(message.format(text=text, most=MAX_STEPS))
    return int(value)


def folds(text: str) -> int | Literal["all"]:
    wanted: int | Literal["all"] = "all" if text == "all" else int(text)
    MetricsOptions(folds=wanted)  # Refuses a bad number before any file is read.
    return wanted


def speed(text: str) -> float | str:
    return text if text in ("max", "auto") else float(text)


def weights(text: str) -> list[float]:
    return [float(part) for part in text.split(",")]
