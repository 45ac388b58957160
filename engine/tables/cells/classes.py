"""Which cells are one class or level, in what order they come, and which of two is class 1."""

import math
import re
import unicodedata
from collections.abc import Iterable

from engine.tables.cells.meaning import DASHES, is_missing, plain, tidy, to_number

Key = float | str

_YES = re.compile(
    r"yes|true|\++|pos|(.*[ _-])?positive|present|pass(ed)?|success(es|ful)?|admitted|accepted"
    r"|approved|ja|oui|s[ií]|sim|wahr|vrai|是|有|真|对|[√✓✔]|.*阳性?|通过|成功"
)
_NO = re.compile(
    r"(.*[ _-])?(no|not|non|never|without|neg|negative)([ _-].*)?|false|-|absent|none"
    r"|fail(ed|ures?)?|nein|não|falsch|faux|否|无|没有|假|错|[×✗✘]|.*阴性?|失败"
)
_NEGATION = re.compile(r"^(no[nt]?|un|i[nmlr]|dis)|没有|[未不非无没]")
_AFFIRMATION = re.compile("[有已]")
_FULL_STOP = re.compile(r"(?<=[^\W\d])[.。]$")  # after a letter


def text_key(text: str) -> str:
    """Equal whatever the letters' case and width: X1 is x₁."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def class_key(cell: str, decimal: str | None) -> Key:
    """Equal for cells of one class, such as "Yes" and " yes.", or "1" and "1.0"."""
    number = to_number(cell, decimal or ".")
    return _FULL_STOP.sub("", text_key(cell)) if math.isnan(number) else number


def typed_keys(typed: Iterable[str], decimal: str | None) -> set[Key]:
    """On the command line, 1.5 has a point even if the file has decimal commas."""
    return {class_key(text, mark) for text in typed for mark in (decimal, ".")}


def distinct_classes(
    cells: Iterable[str], decimal: str | None, missing: Iterable[str]
) -> tuple[str, ...]:
    """Each class once: numbers by value, then text without case."""
    names: dict[Key, str] = {}
    codes = typed_keys(missing, decimal)
    for cell in cells:
        if not is_missing(cell) and (key := class_key(cell, decimal)) not in codes:
            names.setdefault(key, tidy(cell) if isinstance(key, str) else plain(key, decimal))
    # Beside two real classes, a dash or "none" is a gap; but not in -, +, ++ or none, mild, severe.
    real = names.keys() - DASHES - {"none"}
    if len(real) > 1 and "+" not in real:
        is_scale = any(isinstance(key, str) for key in real) and real != {"false", "true"}
        names = {key: names[key] for key in names if key in real or (is_scale and key == "none")}
    return tuple(names[key] for key in sorted(names, key=lambda key: (isinstance(key, str), key)))


def leaning(name: str, other: str) -> int:
    """1 if the word says yes, and -1 if it says no or negates the other."""
    name, other = text_key(name), text_key(other)
    stem = _NEGATION.sub("", name, count=1)
    if _NO.fullmatch(name) or (stem != name and stem in (other, _AFFIRMATION.sub("", other))):
        return -1
    return 1 if _YES.fullmatch(name) else 0


def negative_first(first: str, second: str) -> tuple[str, str]:
    """Class 0 and class 1, of two classes in sorted order."""
    return (second, first) if leaning(first, second) > leaning(second, first) else (first, second)


def is_yes_or_no(classes: tuple[str, ...]) -> bool:
    if len(classes) != 2:
        return False
    return classes in (("0", "1"), ("-1", "1")) or leaning(*classes) != leaning(*classes[::-1])
