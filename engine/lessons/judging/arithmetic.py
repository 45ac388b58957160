"""The value of arithmetic as a student types it, such as 4:1, 1−1/(1+e^-1.5) or 2000 ln 0.5.

The text is parsed, and never run. Its length is limited and all values are floats, so no input
takes long.
"""

import math
import re
import unicodedata
from collections.abc import Callable

from engine.messages import InputError
from engine.wording.numbers import parse_number

LONGEST_SUM = 100  # characters
FUNCTIONS: dict[str, Callable[[float], float]] = {
    "ln": math.log,
    "log": math.log,  # as in books on this subject
    "lg": math.log10,
    "log10": math.log10,
    "log2": math.log2,
    "exp": math.exp,
    "sqrt": math.sqrt,
}
SPELLINGS = {
    "-": "−–—‐",
    "*": "×✕·⋅∙∗x",
    "/": "÷⁄∕",
    ":": ("∶", "比", "to"),
    "^": ("**", "ˆ"),
    "(": "[{【",
    ")": "]}】",
    "sqrt": "√",
}
MEANINGS = {spelling: sign for sign, spellings in SPELLINGS.items() for spelling in spellings}
TOKEN = re.compile(
    r"[\d.][\d.,_]*(?:e[+-]?\d+)?|log(?:10|2)(?=\s*\()|exp|sqrt|l(?:n|og|g)|to|\*\*|\S"
)


def parse_answer(text: str) -> float | None:
    """None where it is no arithmetic, can be read in two ways, or has no finite value."""
    if len(text) > LONGEST_SUM:
        return None
    tokens = [MEANINGS.get(token, token) for token in TOKEN.findall(plain_form(text))]
    try:
        return _SumParser(tokens).value_before("")
    except (InputError, ValueError, ArithmeticError):
        return None


def plain_form(text: str) -> str:
    """In ordinary characters. Of “z = 1/4 = 0.25” only the end counts."""
    # These two come first, because NFKC would make 22 of 2², and 11/2 of 1½.
    text = re.sub("[⁺⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    text = re.sub(r"(\d*)([¼-¾⅐-⅞])", r"(0\1+\2)", text)
    text = unicodedata.normalize("NFKC", text).lower().replace("。", ".")
    return re.split("[=≈]", text.strip(" =").removesuffix("."))[-1].strip()


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise OverflowError
    return value


class _SumParser:
    """A method for each strength of binding, from the loosest."""

    def __init__(self, tokens: list[str]) -> None:
        self._tokens = ["", *reversed(tokens)]  # the next is last, and "" is the end

    def value_before(self, end: str) -> float:
        value = self._sum()
        if self._take(":"):
            value /= self._sum()
        if self._tokens.pop() != end:
            raise ValueError
        return _finite(value)

    def _sum(self) -> float:
        value = self._product()
        while sign := self._take("+", "-"):
            value += self._product() if sign == "+" else -self._product()
        return _finite(value)

    def _product(self) -> float:
        value, sign = self._signed(), ""
        while True:
            if self._tokens[-1] in ("(", "e", *FUNCTIONS):  # a factor with no sign before it
                if sign == "/":
                    raise ValueError  # People mean both 3/2 and 1/6 by 1/2(3).
                value *= self._power()
            elif sign := self._take("*", "/"):
                value = value * self._signed() if sign == "*" else value / self._signed()
            else:
                return value

    def _signed(self) -> float:
        if sign := self._take("+", "-"):
            return self._signed() if sign == "+" else -self._signed()
        return self._power()

    def _power(self) -> float:
        value = self._operand()
        if self._take("%"):
            value /= 100
        return math.pow(value, self._signed()) if self._take("^") else value

    def _operand(self) -> float:
        token = self._tokens.pop()
        if token in FUNCTIONS:
            return FUNCTIONS[token](self.value_before(")") if self._take("(") else self._signed())
        if token == "(":
            return self.value_before(")")
        return math.e if token == "e" else parse_number(token)

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop() if self._tokens[-1] in wanted else ""
