"""What the engine says to people: translatable text, refusals and progress."""

from collections.abc import Callable, Iterable
from itertools import islice

# Long jobs call this with the share that is done, 0 to 1. It may raise Cancelled.
Progress = Callable[[float], None]

LONGEST_QUOTE = 60

_translate: Callable[[str], str] = str


class InputError(Exception):
    """Bad input. The text is for the user: it names the cause and, if there is one, the fix."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return self.text  # Qt puts words of its own in front of an exception's arguments.


class Cancelled(Exception):
    """The user stopped a long job."""


def tr(text: str) -> str:
    """Translate a literal. Qt's lupdate collects every call of this name."""
    return _translate(text)


def shortened(text: str, most: int = LONGEST_QUOTE) -> str:
    """On one line, and cut to this many characters."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def listing(items: Iterable[object], most: int = 30, longest: int = LONGEST_QUOTE) -> str:
    """The first few, each shortened."""
    shown = [shortened(str(item), longest) for item in islice(items, most + 1)]
    return ", ".join(shown if len(shown) <= most else [*shown[:most], "…"])


def in_full(number: float) -> str:
    """The shortest text that reads back as this number."""
    return repr(float(number) + 0.0).removesuffix(".0")


def not_one_of(name: str, choices: Iterable[str]) -> InputError:
    message = tr("“{name}” is not one of: {choices}.")
    return InputError(message.format(name=name, choices=", ".join(choices)))


def unreadable(name: str, error: Exception) -> InputError:
    reason = getattr(error, "strerror", None) or error
    return InputError(tr("Could not read “{name}”: {reason}.").format(name=name, reason=reason))


def set_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def no_progress(_done: float) -> None:
    """The Progress of a caller that shows none."""


def part_of(progress: Progress, index: int, parts: int) -> Progress:
    """The Progress of one of a job's equal parts."""
    return lambda done: progress((index + done) / parts)


def tells_nothing(rule: str) -> InputError:
    return InputError(tr("Every row has {rule}, so it tells nothing.").format(rule=rule))
