"""What the text of a cell means: nothing, a number or a class."""

import math
import re
import unicodedata
from collections.abc import Iterable

# Joins the cells of a column into one string. The readers take it out of the cells themselves.
JOINT = "\0"

_MISSING = frozenset(
    {"", "?", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "\\n"}
    | {sign + word for sign in ("", "+", "-") for word in ("inf", "infinity", "∞")}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
# These stand in for a number, but in a label they may be a class: "+" and "-", "none" and "some".
_PLACEHOLDERS = frozenset({"-", "--", "–", "—", ".", "none"})
_POSITIVE = frozenset({"yes", "true", "是", "+"})

_PLAIN_SIGNS = str.maketrans("−–－＋．，’\u00a0\u202f\u2009", "---+.,'   ")
_NUMBER = {
    decimal: re.compile(
        rf"[+-]?(?:(?P<thousands>[1-9]\d{{0,2}}(?P<mark>[{other} '])\d{{3}}(?:(?P=mark)\d{{3}})*)"
        rf"|\d+|(?=[{decimal}]\d))(?:[{decimal}]\d*)?(?:[eE][+-]?\d+)?"
    )
    for decimal, other in (".,", ",.")
}


def tidy(cell: str) -> str:
    """The cell as it is shown: on one line, without blanks around it."""
    return " ".join(unicodedata.normalize("NFC", cell).split())


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def is_no_value(cell: str) -> bool:
    """Whether the cell, in a column of numbers, says that there is none."""
    return is_missing(cell) or cell.strip().lower() in _PLACEHOLDERS


def _match_number(cell: str, decimal: str) -> re.Match[str] | None:
    return _NUMBER[decimal].fullmatch(cell.strip().translate(_PLAIN_SIGNS))


def to_number(cell: str, decimal: str) -> float:
    """The cell's value, or NaN if it is not a number written with this decimal mark."""
    match = _match_number(cell, decimal)
    if match is None:
        return math.nan
    digits = match[0].replace(match["mark"], "") if match["mark"] else match[0]
    return float(digits.replace(decimal, "."))


def possible_decimals(cell: str) -> str:
    """The decimal marks with which the cell is a number: both for 12 and 1.234, one for 1.5."""
    return "".join(decimal for decimal in ".," if _match_number(cell, decimal))


def is_number(cell: str) -> bool:
    return bool(_match_number(cell, ".") or _match_number(cell, ","))


def is_text(cell: str) -> bool:
    return not is_no_value(cell) and not is_number(cell)


def class_key(cell: str, decimal: str | None) -> float | str:
    """Equal for cells of one class, such as "Yes" and " yes", or "1" and "1.0"."""
    number = to_number(cell, decimal or ".")
    return tidy(cell).casefold() if math.isnan(number) else number


def distinct_classes(cells: Iterable[str], decimal: str | None) -> tuple[str, ...]:
    """Each class once, in default order: numbers rising, then text, then words for "yes"."""
    names: dict[float | str, str] = {}
    for cell in cells:
        if not is_missing(cell):
            key = class_key(cell, decimal)
            names.setdefault(key, tidy(cell) if isinstance(key, str) else plain(key, decimal))
    order = sorted(names, key=lambda key: (isinstance(key, str), key in _POSITIVE, key))
    return tuple(names[key] for key in order)


def plain(number: float, decimal: str | None) -> str:
    """The shortest text that reads back as this number."""
    return repr(number).removesuffix(".0").replace(".", decimal or ".")
