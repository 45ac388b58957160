"""How a table gave its rows their classes, and so how a second table's labels are read."""

from typing import NamedTuple


class Labelling(NamedTuple):
    count_kind: str = ""  # "count", "trials" or "failures", where rows are grouped
    count_name: str = ""  # of that column
    rest: str = ""  # the class that takes every other value of the label
    left_out: tuple[str, ...] = ()  # classes whose rows are not used
    rule: str = ""  # such as mpg > 22.75, where one gives the class
    only: tuple[str, ...] = ()  # rules that a row had to meet to be read at all
