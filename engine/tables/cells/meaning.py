"""What the text of a cell means: nothing, a number, or a number with a unit."""

import math
import re
import unicodedata

from engine.messages import in_full

# Joins the cells of a column into one string. The readers take it out of the cells themselves.
JOINT = "\0"

_MISSING = frozenset(
    {"", "?", "？", ".", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "\\n", "缺失"}
    | {sign + word for sign in ("", "+", "-") for word in ("inf", "infinity", "∞")}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
# These stand in for a number, but in a label they may be a class: "+" and "-", "none" and "some".
DASHES = frozenset({"-", "--", "---", "–", "—", "——", "/", "..", "...", "…"})
_PLACEHOLDERS = DASHES | {"none"}

_PLAIN_SIGNS = str.maketrans("−–－＋．，’％￥\u00a0\u202f\u2009", "---+.,'%¥   ")
_NUMBER = {
    decimal: re.compile(
        rf"[+-]?(?:(?P<thousands>[1-9]\d{{0,2}}(?P<mark>[{other} '])\d{{3}}(?:(?P=mark)\d{{3}})*)"
        rf"|\d+|(?=[{decimal}]\d))(?:[{decimal}]\d*)?(?:[eE][+-]?\d+)?"
    )
    for decimal, other in (".,", ",.")
}
_CURRENCY = r"(?:US|HK|NT|R|A|C)?\$|[€£¥₹₩₽]|USD|EUR|GBP|CNY|RMB|CHF"
_MEASURE = r"%|°[CF]?|℃|[mk]?g|[mck]m|m[lL]|lbs?|mmHg|min|years|万?元|岁|分|小时|天|厘米|千克|公斤"
_WITH_UNIT = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<before>{_CURRENCY}) ?(?P<after_sign>.*)"
    rf"|(?P<number>.*\d) ?(?P<after>{_CURRENCY}|{_MEASURE})"
)


def tidy(cell: str) -> str:
    """The cell as it is shown: on one line, without blanks around it."""
    return " ".join(unicodedata.normalize("NFC", cell).split())


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def is_no_value(cell: str) -> bool:
    """Whether the cell, in a column of numbers, says that there is none."""
    return is_missing(cell) or cell.strip().lower() in _PLACEHOLDERS


def _plain_signs(cell: str) -> str:
    """With ASCII signs, and with the accountant's (5) and 5- as -5."""
    text = cell.strip() if cell.isascii() else cell.strip().translate(_PLAIN_SIGNS)
    if text.startswith("(") and text.endswith(")"):
        return "-" + text[1:-1]
    return "-" + text[:-1] if text.endswith("-") else text


def split_unit(cell: str) -> tuple[str, str]:
    """-$5 gives -5 and $. A cell without a known unit has the unit ""."""
    text = _plain_signs(cell)
    if (match := _WITH_UNIT.fullmatch(text)) is None:
        return text, ""
    if match["after"]:
        return match["number"], match["after"]
    return match["sign"] + match["after_sign"], match["before"]


def unit_named(cell: str) -> str:
    """kg, (kg) and [kg] give kg. A cell that is no known unit gives ""."""
    number, unit = split_unit("1 " + cell.strip(" ()[]（）"))
    return unit if number == "1" else ""


def to_number(cell: str, decimal: str, unit: str = "") -> float:
    """The cell's value, or NaN if it is not a number written with this decimal mark and unit."""
    text, found = split_unit(cell) if unit else (_plain_signs(cell), "")
    match = _NUMBER[decimal].fullmatch(text)
    if match is None or found not in (unit, ""):
        return math.nan
    digits = match[0].replace(match["mark"], "") if match["mark"] else match[0]
    number = float(digits.replace(decimal, "."))
    if unit != "%" or number == 0:
        return number
    # Among percentages, a bare 0.5 may be a half, or half a percent.
    return float(f"{number / 100:.15g}") if found else math.nan


def possible_decimals(cell: str) -> str:
    """The decimal marks with which the cell is a number: both for 12 and 1.234, one for 1.5."""
    text, _ = split_unit(cell)
    return "".join(decimal for decimal in ".," if _NUMBER[decimal].fullmatch(text))


def is_bare_number(cell: str) -> bool:
    return bool(_NUMBER["."].fullmatch(cell))


def is_number(cell: str) -> bool:
    return is_bare_number(cell) or bool(possible_decimals(cell))


def is_text(cell: str) -> bool:
    return not is_number(cell) and not is_no_value(cell)


def plain(number: float, decimal: str | None = ".") -> str:
    """In full, with this decimal mark."""
    return in_full(number).replace(".", decimal or ".")
