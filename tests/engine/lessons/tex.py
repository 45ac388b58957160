"""Working out the very TeX that is shown."""

import math
import re

import numpy as np

AS_PYTHON = (
    (r"\\ell", "l"),
    (r"\\lambda", "L"),
    (r"_\{ik\}", "_k"),
    (r"\\,|_\{ij\}|_[ij]", ""),
    (r"\\frac\{\\partial\^2 l\}\{\\partial z\^2\}", "dl_dzz"),
    (r"\\frac\{\\partial (\w)\}\{\\partial (\w)(?:_k)?\}", r"d\1_d\2"),
    (r"\\sum_\{[^}]*\}(?:\^\{m\})? ([^+=]*)", r"(\1).sum(-1)"),
    (r"\\ln (\w+)", r"ln(\1)"),
    (r"\^\{([^{}]*)\}", r"^(\1)"),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\cdot", "*"),
    (r"(?<=[\w)])\s+(?=[\w(])", "*"),
    (r"\^", "**"),
    (r"\\", ""),
)


def sides(equation, names):
    """The value of each side. Among the names, ∂J/∂w is dJ_dw."""
    for pattern, python in AS_PYTHON:
        equation = re.sub(pattern, python, equation)
    return [
        eval(side.strip(), {"e": math.e, "ln": np.log, **names}) for side in equation.split("=")
    ]


def slope(function, at, h=1e-4):
    return (function(at + h) - function(at - h)) / (2 * h)
