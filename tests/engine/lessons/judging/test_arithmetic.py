"""What students type into an answer box."""

import math
import random
from math import exp, log

import pytest

from engine.lessons.judging.arithmetic import FUNCTIONS, LONGEST_SUM, MEANINGS, parse_answer
from tests.engine.lessons.student import Student

READINGS = {
    4: ["4:1", "４：１", "4 to 1", "4比1", "0.8÷0.2", "80%:20%", "2²", "2x2", "2**2", "√16", "4。"],
    0.25: ["z = 1/4", "0.5(1−0.5)", "0.5×0.5=", "1/4 ≈ 0.25", "2^-2", "2⁻²", "¼", "1-75%", "0。25"],
    1 - 1 / (1 + exp(-1.5)): [
        "1-1/(1+e^-1.5)",
        "１－１／（１＋ｅ＾－１．５）",
        "1-1/[1+EXP(-1.5)]",
    ],
    2000 * log(0.5): ["2000 ln 0.5", "2,000×ln(1/2)", "-2000ln2", "2000·log(.5)"],
    (557 / 1278) / (1198 / 1493): ["(557/1,278)/(1,198/1,493)", "557/1278 : 1198/1493"],
    -4: ["-2^2", "1-2-3", "-16/2/2", "-+4", "2*-2", "-lg 10000", "-log2(16)", "-log10(1e4)"],
    512: ["2^3^2"],
    1.5: ["1½"],
    log(2) ** 2: ["ln(2)^2"],
    2 * exp(-1): ["2e^-1", "e^{-1}*2"],
}


@pytest.mark.parametrize(("value", "forms"), READINGS.items())
def test_each_way_of_writing_a_value_gives_it(value, forms):
    assert [parse_answer(form) for form in forms] == pytest.approx([value] * len(forms))


@pytest.mark.parametrize(
    "texts",
    [
        ["1 1/2", "1/4(1+2)", "1/2ln2", "1:2:3"],  # unclear
        ["(1", "1)", "()", "1+", "ln", "=", "1..2", "w", "abs(-1)", "1 if 1 else 2", "0x"],
        ["ln 0", "√-1", "(-8)^0.5", "0^-1", "1:0", "9^9^9^9", "e^999", "1/(1e300*1e300)", "inf"],
        ["(" * LONGEST_SUM, "-" * LONGEST_SUM, "√" * LONGEST_SUM, "1+" * 10**6 + "1"],
    ],
)
def test_what_has_no_one_value_is_refused(texts):
    assert [parse_answer(text) for text in texts] == [None] * len(texts)


def test_any_text_gives_a_finite_number_or_none():
    chance = random.Random(1)
    pieces = [*"0123456789" * 2, *"+-*/^:%().,e =²½\n\0\ud800ﷺ", *FUNCTIONS, *MEANINGS, "1e308"]
    texts = ("".join(chance.choices(pieces, k=chance.choice((2, 5, 40)))) for _ in range(5_000))
    values = [value for value in map(parse_answer, texts) if value is not None]
    assert len(values) > 200 and all(map(math.isfinite, values))


def test_random_sums_have_the_values_that_python_gives_them():
    chance = random.Random(2)

    def some_sum(depth):
        if not depth:
            return f"{chance.uniform(0.1, 9):.1f}"
        form = chance.choice(["{}+{}", "{}-{}", "{}*{}", "{}/{}", "-({}+{})", "1.1**-{}*{}"])
        return form.format(some_sum(depth - 1), some_sum(chance.randrange(depth)))

    for text in (some_sum(3) for _ in range(500)):
        assert parse_answer(text) == pytest.approx(eval(text)), text


@pytest.mark.parametrize(
    ("place", "typed"),
    [
        ((1, 4), "1-1/(1+e^-1.5)"),
        ((3, 3), "2000 ln 0.5"),
        ((9, 1), "4:1"),
        ((9, 2), "ln(0.2/0.8)"),
        ((10, 1), "557/1278:1198/1493"),
        ((10, 5), "1/(1+e^-(0.100−1.263+0.582))"),
    ],
)
def test_the_lessons_take_their_own_sums(place, typed):
    assert Student(*place).answer(typed).is_done


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        *((typed, "too few decimals") for typed in ("−0.38", "-0.37", "-.4", "-0,38", "-38%")),
        *((typed, "Not quite. The errors") for typed in ("-0.39", "-0.40", "-0.380", "0", "-0.3")),
        ("-0.5/4", "That comes to −0.125."),
    ],
)
def test_only_a_rounding_of_the_answer_is_told_that_it_is_too_short(typed, told):
    student = Student(5, 7).answer(typed)
    assert told in student.told and not student.is_done
