"""Which cells are one class or level, in what order they come, and which of two is class 1."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

from engine.tables.cells.meaning import DASHES, is_missing, is_number, plain, tidy, to_number

Key = float | str

_YES = re.compile(
    r"yes|true|\++|pos|(.*[ _-])?positive|present|pass(ed)?|success(es|ful)?|admitted|accepted"
    r"|approved|ja|oui|s[ií]|sim|wahr|vrai|是|有|真|对|[√✓✔]|.*阳性?|通过|成功"
)
_NO = re.compile(
    r"(.*[ _-])?(no|not|non|never|without|neg|negative)([ _-].*)?|false|-|absent|none"
    r"|fail(ed|ures?)?|nein|não|falsch|faux|否|无|没有|假|错|[×✗✘]|.*阴性?|失败"
)
# What the other class is compared with. As a feature's level, such a word is no "no".
_BASELINE = re.compile(r"(controls?|healthy|normal|benign)( group)?|(正常|健康|对照|良性)[组人者]?")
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


def find_spelling(names: Sequence[str], typed: str, decimal: str | None) -> str | None:
    """The class that is spelt so, or else the only one that is spelt like it."""
    if tidy(typed) in names:
        return tidy(typed)
    keys = typed_keys([typed], decimal)
    alike = [name for name in names if class_key(name, decimal) in keys]
    return alike[0] if len(alike) == 1 else None


def spellings_by_class(
    cells: Iterable[str], decimal: str | None, missing: Iterable[str], declared: Collection[str]
) -> list[tuple[str, ...]]:
    """The classes in order: numbers by value, then text without case.

    A level that the file has `declared` is no gap, whatever it looks like.
    """
    found: dict[Key, dict[str, None]] = {}
    codes = typed_keys(missing, decimal)
    for cell in cells:
        name, key = tidy(cell), class_key(cell, decimal)
        if key not in codes and (name in declared or not is_missing(cell)):
            found.setdefault(key, {})[name] = None
    # Beside two real classes, a dash or "none" is a gap; but not in -, +, ++ or none, mild, severe.
    real = found.keys() - DASHES - {"none"}
    if len(real) > 1 and "+" not in real and not declared:
        is_scale = any(isinstance(key, str) for key in real) and real != {"false", "true"}
        found = {key: found[key] for key in found if key in real or (is_scale and key == "none")}
    return [tuple(found[key]) for key in sorted(found, key=lambda key: (isinstance(key, str), key))]


def class_named(spelling: str, decimal: str | None) -> str:
    key = class_key(spelling, decimal)
    return spelling if isinstance(key, str) else plain(key, decimal)


def leaning(name: str, other: str) -> int:
    """1 if the word says yes, and -1 if it says no or negates the other."""
    name, other = text_key(name), text_key(other)
    stem = _NEGATION.sub("", name, count=1)
    if _NO.fullmatch(name) or (stem != name and stem in (other, _AFFIRMATION.sub("", other))):
        return -1
    return 1 if _YES.fullmatch(name) else 0


def _claim_to_class_one(name: str, other: str) -> int:
    return 2 * leaning(name, other) or -bool(_BASELINE.fullmatch(text_key(name)))


def negative_first(first: str, second: str) -> tuple[str, str]:
    """Class 0 and class 1, of two classes in sorted order."""
    is_reversed = _claim_to_class_one(first, second) > _claim_to_class_one(second, first)
    return (second, first) if is_reversed else (first, second)


def only_order_decides(first: str, second: str) -> bool:
    """Whether the words leave open which is class 1, as do a and b, or healthy and unhealthy."""
    if is_number(first) and is_number(second):
        return False
    claims = _claim_to_class_one(first, second), _claim_to_class_one(second, first)
    return claims[0] == claims[1] or max(claims) < 0


def is_yes_or_no(classes: tuple[str, ...]) -> bool:
    if len(classes) != 2:
        return False
    return classes in (("0", "1"), ("-1", "1")) or leaning(*classes) != leaning(*classes[::-1])
