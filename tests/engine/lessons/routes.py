"""Ways through each built-in task, by (lesson, step)."""

from math import exp, log, log10, sqrt
from typing import NamedTuple


def sigma(z):
    return 1 / (1 + exp(-z))


# The errors of lesson 12's points times their first and second features.
ERRORS = [sigma(-1.25), sigma(-0.25), sigma(0.5) - 1, sigma(0.75) - 1]
FIRST, SECOND = (
    [error * x for error, x in zip(ERRORS, feature, strict=True)]
    for feature in ((1, 2, 4, 3), (1, 3, 2, 5))
)

# Berkeley's odds of admission, and its weights given the department.
WOMEN, MEN = 557 / 1278, 1198 / 1493
WOMAN, C, BIAS = 0.0999, -1.2626, 0.5821

# Lesson 13's e^z at x = 4, and their sum.
E0, E1, E2 = exp(1), exp(2), exp(0)
S = E0 + E1 + E2

# The right answer, then each slip in the order of its reply, all worked out afresh.
NUMBERS = {
    (1, 3): ["1/2", 1 / (1 + 0), 0],
    (1, 4): [round(1 - sigma(1.5), 2), round(sigma(1.5), 2), 1 - 1.5, 1 - sigma(6)],
    (3, 1): ["38%", 0.62, 0 * 0.38, round(0.62 * 0.38, 2)],
    (3, 3): [2000 * log(0.5), -2000 * log(0.5), log(0.5), 0.5**2000],
    (4, 2): [-0.99 * 0.01 * 0.99, 0.99 * 0.01 * 0.99, 0.01 - 1, -0.99 * 0.01],
    (5, 1): [3, 0, 1],
    (5, 2): ["1/4", 0.5, 0 * (1 - 0), -0.25],
    (5, 3): [-1 / 0.5, 1 / 0.5, 0.5 - 1],
    (5, 4): ["-3/2", (1 - 0.5) * 3, 0.5 - 1],
    (5, 5): [0.2 * 5 / 4, 0.2 * 5, -0.2 * 5 / 4, -5 / 4, 5 / 4, 0.2 * 1 / 4],
    (5, 7): ["-3/8", (1 + 2 - 4 - 3) / 8, (1 + 3 - 2 - 5) / 2, 3 / 8],
    (7, 3): [(4 - 7) / 2, (7 - 4) / 2, round(-3 / sqrt(28 / 6), 1), -3 / 4, -3],
    (9, 1): [0.8 / 0.2, 0.2 / 0.8, "80%"],
    (9, 2): [round(log(0.2 / 0.8), 2), "1/4", log(0.2), log10(0.2 / 0.8)],
    (9, 3): [2 ** (8 - 4), 16 / 17, log(16)],
    (9, 6): [48 * (0.208 / 0.104) ** 2, 48 * 0.208 / 0.104, 48 + (48 - 12)],
    (10, 1): [round(WOMEN / MEN, 2), (557 / 1835) / (1198 / 2691), MEN / WOMEN, WOMEN],
    (10, 5): [
        round(sigma(WOMAN + C + BIAS), 2),
        WOMAN + C + BIAS,
        sigma(WOMAN + C),
        sigma(C + BIAS),
        exp(WOMAN + C + BIAS),
    ],
    (11, 2): ["7/10", "30%", 7 / 95, 9 / 100, 2 / 5],
    (11, 4): [1 / (1 + 9), "1/9", 0.13, 9 / 10],
    (12, 8): [
        round(sum(FIRST) / 4, 3),
        sum(FIRST),
        sum(SECOND) / 4,
        sum(sum(FIRST[:n]) for n in range(1, 5)) / 4,
    ],
    (13, 1): [round(E1 / (E0 + E1), 2), "2/3", round(sigma(2), 2), round(E0 / (E0 + E1), 2)],
    (13, 2): [round(E0 / S, 2), 0.33, round(E0 / (E0 + E1), 2), sigma(1), round(E0, 2)],
    (13, 4): [round(E1 / S - 1, 2), 1 - E1 / S, round(E1 / S, 2), round(-log(0.67), 2)],
}


class Route(NamedTuple):
    walk: object
    is_done: bool
    told: str  # part of what the student must be told


def wins(walk, told=""):
    return Route(walk, True, told)


def fails(walk, told):
    return Route(walk, False, told)


def climb_by_hand(student):
    """The cost rises again and again, but no step raised it."""
    for w in range(3, 15):
        student.weights(w, 0).play(1)
    return student


BY_HAND = "You moved the model by hand"
GOALS = {
    (1, 1): [
        wins(lambda s: s.add(20, 1), "fails a student who passed"),
        fails(lambda s: s.add(20, 0), "the button decides the class"),
        fails(lambda s: s.add(20, 0).add(20, 1), "the button decides the class"),
        fails(lambda s: s.add(9, 1), "drag the new cross"),
        fails(lambda s: s.add(0, 1).add(12, 1), "just one student"),
        fails(lambda s: s.remove(4).add(20, 1), "the given points"),
    ],
    (1, 2): [
        wins(lambda s: s.weights(3, -12)),
        fails(lambda s: s.weights(2, -0.9), "lower *b*"),
        fails(lambda s: s.weights(0.2, -9), "steeper line"),
    ],
    (1, 5): [wins(lambda s: s.play()), fails(lambda s: s.weights(1, -4.5), BY_HAND)],
    (2, 1): [
        wins(lambda s: s.weights(1, -4.2), "slid the curve"),
        wins(lambda s: s.weights(0.55, -2.5), "You changed *w*"),
        fails(lambda s: s.weights(1, 4.5), "went left"),
    ],
    (2, 2): [wins(lambda s: s.weights(4, -18)), fails(lambda s: s.weights(3, -4.5), "has moved")],
    (2, 3): [
        wins(lambda s: s.weights(1, 1, -2)),
        fails(lambda s: s.weights(-1.5, 1, 3), "*w*₁ back"),
        fails(lambda s: s.weights(1, 2, -2), "*w*₂ back"),
        fails(lambda s: s.weights(1, 1, 2), "Check the sign"),
    ],
    (2, 4): [
        wins(lambda s: s.weights(2, 0, 0), "With *w*₂ = 0"),
        wins(lambda s: s.weights(100, 2, 0), "*w*₂ = 2 is tiny beside *w*₁ = 100"),
        fails(lambda s: s.weights(-1, 0, 0), "on the left"),
        fails(lambda s: s.weights(0, 2, 0), "the arrow is vertical"),
    ],
    (2, 5): [wins(lambda s: s.weights(1, 1, -0.5)), fails(lambda s: s.weights(-1, -1, 0), "swap")],
    (3, 2): [wins(lambda s: s.weights(1, -2.5)), fails(lambda s: s.weights(1, -4), "Too far")],
    (3, 4): [wins(lambda s: s.weights(3, -2.4)), fails(lambda s: s.weights(2, -2.4), "")],
    (3, 5): [wins(lambda s: s.play()), fails(lambda s: s.weights(1.09, -2.65), BY_HAND)],
    (3, 6): [
        wins(lambda s: s.weights(0, 0.4)),
        fails(lambda s: s.weights(1, -2.4), "*w* back to 0"),
        fails(lambda s: s.weights(0, 0.6), "not the probability"),
    ],
    (3, 7): [
        wins(lambda s: s.weights(0, 0).weights(0, 2.3), "only above 0.5"),
        fails(lambda s: s.weights(0, 0), "**more** entropy"),
        fails(lambda s: s.weights(0, 2.19), "Go further"),
        fails(lambda s: s.weights(0, -3), "the other way"),
        fails(lambda s: s.weights(1, 3), "*w* back to 0"),
    ],
    (4, 1): [
        wins(lambda s: s.play()),
        fails(lambda s: s.weights(0, 0).play(), BY_HAND),
        fails(lambda s: s.play(5).weights(0, 0).play(), BY_HAND),
    ],
    (4, 3): [
        wins(lambda s: s.change(loss="cross-entropy").play(10), "ten steps are enough"),
        wins(lambda s: s.play().change(loss="cross-entropy").play(50), "on the way"),
        fails(lambda s: s.play(), "still squared error"),
        fails(lambda s: s.play(2000).change(loss="cross-entropy"), "Squared error put"),
        fails(lambda s: s.change(loss="cross-entropy").weights(1, 0), BY_HAND),
    ],
    (4, 4): [
        wins(lambda s: s.play().weights(0.1, -2).play()),
        fails(lambda s: s.play(), "another start"),
        fails(lambda s: s.weights(0.3, -0.4), ""),
    ],
    (4, 5): [wins(lambda s: s.play()), wins(lambda s: s.weights(2, -3).play())],
    (5, 6): [wins(lambda s: s.play(1)), fails(lambda s: s.weights(1, 1).play(1), BY_HAND)],
    (6, 1): [wins(lambda s: s.weights(1.2, 0.5)), fails(lambda s: s.weights(0, 0), "")],
    (6, 2): [wins(lambda s: s.play()), fails(lambda s: s.weights(1, 0.4).play(), BY_HAND)],
    (6, 3): [
        wins(lambda s: s.change(alpha=12).play()),
        fails(lambda s: s.play(), "cannot rise"),
        fails(lambda s: s.change(alpha=5).play(), "still works"),
        fails(climb_by_hand, ""),
    ],
    (6, 4): [
        wins(lambda s: s.play().reset().change(alpha=3).play(), "α = 3 does it"),
        fails(lambda s: s.weights(1.03, 0.38).play(1), BY_HAND),
        fails(lambda s: s.play(), "too slow"),
        fails(lambda s: s.change(alpha=10).play(), "overshoots"),
        fails(lambda s: s.change(alpha=1).play(12).change(alpha=2).play(), "one α"),
        fails(lambda s: s.play(1000), "more steps than the task allows"),
    ],
    (6, 5): [wins(lambda s: s.play())],
    (7, 1): [wins(lambda s: s.play()), fails(lambda s: s.weights(1.2, -8).play(), BY_HAND)],
    (7, 2): [
        wins(lambda s: s.change(alpha=0.5).play(), "α = 0.5 it bounces"),
        fails(lambda s: s.play(), "safe, and slow"),
        fails(climb_by_hand, ""),
    ],
    (7, 4): [
        wins(lambda s: s.change(standardize=True).play()),
        fails(lambda s: s.play(), "still the valley"),
        fails(lambda s: s.play().change(standardize=True), "all 60 steps"),
    ],
    (8, 1): [wins(lambda s: s.change(degree=2).play()), fails(lambda s: s.play(), "straight")],
    (8, 3): [wins(lambda s: s.play())],
    (8, 4): [
        wins(lambda s: s.change(lam=3).play(), "λ = 3"),
        fails(lambda s: s.play(500), "still overfits"),
        fails(lambda s: s.change(lam=30).play(), "underfits"),
    ],
    (8, 5): [wins(lambda s: s.play()), fails(lambda s: s.weights(6, 6, 0).play(1), BY_HAND)],
    (8, 6): [
        wins(lambda s: s.change(lam=0.5).play()),
        fails(lambda s: s.change(lam=1).play(), "too short"),
        fails(lambda s: s.change(lam=0.01).play(500), "too long"),
    ],
    (8, 7): [
        wins(lambda s: s.play().change(penalty="l1").play()),
        fails(lambda s: s.play(), "small but not 0"),
        fails(lambda s: s.change(penalty="l1", lam=0.1).play(), "pull harder"),
        fails(lambda s: s.change(penalty="l1", lam=100).play(), "useful terms"),
    ],
    (9, 4): [
        wins(lambda s: s.weights(-0.7, 2.8)),
        fails(lambda s: s.weights(-0.5, -2), "not *w* itself"),
        fails(lambda s: s.weights(log10(0.5), -2), "base 10"),
    ],
    (10, 2): [wins(lambda s: s.play())],
    (10, 3): [
        wins(lambda s: s.change(features=(0, 1)).play()),
        fails(lambda s: s.change(features=(1,)).play(), "Tick both"),
        fails(lambda s: s.change(features=(0, 1), interactions=((0, 1),)), "interaction out"),
        fails(lambda s: s.play(1), "gender alone"),
    ],
    (11, 1): [wins(lambda s: s.weights(0, -11.605)), fails(lambda s: s.weights(0, 0), "negative")],
    (11, 3): [
        wins(lambda s: s.change(threshold=0.1), "18 false alarms. The accuracy, 82%"),
        fails(lambda s: s.change(threshold=0.01), "too many alarms"),
        fails(lambda s: s.change(threshold=0.9), ""),
        fails(lambda s: s.weights(1.861, -9.4), BY_HAND),
    ],
    (12, 7): [wins(lambda s: s.weights(0, 0, 0)), fails(lambda s: s.weights(0, 0, -2), "")],
    (12, 10): [wins(lambda s: s.play(1)), fails(lambda s: s.weights(1, 1, -5).play(1), BY_HAND)],
    (13, 3): [
        wins(lambda s: s.weights(-1, 5, 0, 2, 1, -1)),
        fails(lambda s: s.weights(-1, 5, 0, 2, 1, 1), "Too far"),
        fails(lambda s: s.weights(-1, 5, 0, -1, 1, -1), "Another weight"),
        fails(lambda s: s.weights(-1, 5, 0, 2, -1, -4), ""),
    ],
    (13, 5): [wins(lambda s: s.play(1), "*w*₂ = 0.1. In the same step *w*₀ became −0.1")],
    (13, 6): [wins(lambda s: s.play())],
    (13, 7): [
        wins(lambda s: s.change(multiclass="softmax").play()),
        wins(lambda s: s.play(100).change(multiclass="softmax").play()),
        fails(lambda s: s.play(1000), "Still nobody"),
    ],
}
