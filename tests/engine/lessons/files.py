"""Lesson files for tests: the manual's example, and random damage to it."""

import json
import re
import tomllib

from hypothesis import strategies as st

from engine.lessons.format.quantities import QUANTITIES
from tests.paths import ROOT

MANUAL = (ROOT / "docs" / "writing-a-lesson.md").read_text(encoding="utf-8")
FIRST_EXAMPLE, EXAMPLE = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
COMMANDS = re.search(r"```tex\n(.*?)```", MANUAL, re.DOTALL)[1].split()

tex = st.lists(
    st.sampled_from([*COMMANDS, *"xy12^_'()[]|=-<> ", "{x}", "{}", "{x^2}", r"\left(", r"\right)"]),
    max_size=14,
).map(" ".join)
_numbers = st.floats() | st.integers(-2, 8) | st.sampled_from([1e9, -1e9, 1e-300, 1e24, 10**30])
_names = st.sampled_from(
    [
        *("degree", "loss", "lam", "holdout", "batch", "optimizer", "panel", "data_range"),
        *("stop_at", "view", "weights", "min", "en", "add", "class0", "newton", "surface", "xor"),
        *("features", "categories", "interactions", "dose", "ward", "table", "code", "outside"),
    ]
)
_words = st.sampled_from(list(QUANTITIES)).map("{{{}}}".format) | st.text(max_size=12)
_values = st.recursive(
    _numbers | _names | _words | tex | st.booleans(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(_names, inner, max_size=2),
    max_leaves=4,
)


def as_toml(document):
    def text(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{text(k)} = {text(v)}" for k, v in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(text, value)) + "]"
        return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)

    return "\n".join(f"{text(key)} = {text(value)}" for key, value in document.items()).encode()


def _places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


@st.composite
def damaged_examples(draw):
    """Mostly a value of the same kind, since that is what gets past the type checks."""
    document = tomllib.loads(EXAMPLE)
    for _ in range(draw(st.integers(1, 2))):
        node, key = draw(st.sampled_from(list(_places(document))))
        how = draw(st.sampled_from(["alike", "alike", "alike", "any", "add", "drop"]))
        if how == "drop":
            del node[key]
        elif how == "add" and isinstance(node, dict):
            node[draw(_names)] = draw(_values)
        elif how == "alike" and isinstance(node[key], str):
            node[key] = draw(tex if "\\" in node[key] else _words)
        elif how == "alike" and isinstance(node[key], int | float):
            node[key] = draw(_numbers)
        else:
            node[key] = draw(_values)
    return as_toml(document)
