"""Numbers as people read and type them."""

import math
import re
import unicodedata

from engine.analysis.scoring.pointwise import power_of_ten
from engine.maths.features import raised
from engine.messages import InputError, tr
from engine.problem.choosing import is_typed

NO_VALUE = "–"
FULL_DIGITS = 17  # all that a float holds


def parse_number(text: str, whole: bool = False) -> float:
    """Takes a true minus sign, full-width digits and a decimal comma too."""
    plain = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("。", ".")
    grouped = re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+", plain)
    try:
        value = float(plain.replace(",", "" if grouped else "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(tr("“{text}” is not a number.").format(text=text))
    if whole and not value.is_integer():
        raise InputError(tr("“{text}” is not a whole number.").format(text=text))
    return int(value) if whole else value


def number(value: float | None, digits: int = 4) -> str:
    """`digits` significant digits, trailing zeros kept so that a live number keeps its width."""
    if value is None or math.isnan(value):
        return NO_VALUE
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    return f"{value + 0.0:#.{digits}g}".replace(".e", "e").rstrip(".").replace("-", "−")


def decimals(value: float | None, places: int = 5) -> str:
    """Fixed decimal places, unless those would hide the number or run long."""
    if value is not None and (value == 0 or 10 ** (2 - places) <= abs(value) < 1e4):
        return f"{value + 0.0:.{places}f}".replace("-", "−")
    return number(value, 3)


def to_places(value: float, places: int) -> str:
    """At least this exact, as far as a float is. Powers of ten stand in for long runs of zeros."""
    if not math.isfinite(value):
        return number(value)
    if value == 0:
        return f"{0:.{min(max(places, 0), 9)}f}"
    digits = places + math.floor(math.log10(abs(value))) + 1
    if abs(value) >= 1e17 and digits > FULL_DIGITS:
        return number(value, 6)  # A blow-up, in which no sum is worth redoing.
    if digits > FULL_DIGITS:
        return repr(value).replace("-", "−")
    if abs(value) >= 1e15 or (places > 9 and abs(value) < 1e-4):
        return f"{value:.{max(digits - 1, 3)}e}".replace("-", "−")
    return f"{value:z.{max(places, 0)}f}".replace("-", "−")


def short(value: float, digits: int = 4) -> str:
    """For a setting: no trailing zeros, and all of a number that was typed."""
    return f"{value + 0.0:.{12 if is_typed(value) else digits}g}".replace("-", "−")


def percent(share: float | None) -> str:
    """Only a perfect score reads 100%."""
    if share is None:
        return NO_VALUE
    tenths = round(100 * share, 1)
    return f"{min(tenths, 99.9) if share < 1 else tenths:g}%"


def from_logarithm(natural_log: float) -> str:
    """e^natural_log, however small."""
    if natural_log > -9:
        return number(math.exp(natural_log))
    if not natural_log > -1e12:
        return f"exp({number(natural_log)})"
    mantissa, exponent = power_of_ten(natural_log)
    if round(mantissa, 3) == 10:
        mantissa, exponent = 1, exponent + 1
    return f"{mantissa:.3f} × 10{raised(exponent)}"
