"""Numbers, equations and settings as people read them."""

from engine.wording.equations import (
    UNBROKEN,
    equation,
    equation_of,
    equation_parts,
    more_terms,
    probability_name,
    summands,
    term_reaches,
    weight_texts,
)
from engine.wording.names import (
    class_name,
    describe_setting,
    feature_names,
    loss_titles,
    optimizer_titles,
    run_names,
    scikit_learn_equivalent,
)
from engine.wording.numbers import (
    NO_VALUE,
    decimals,
    from_logarithm,
    number,
    parse_number,
    percent,
    short,
    to_places,
)

__all__ = [
    "NO_VALUE",
    "UNBROKEN",
    "class_name",
    "decimals",
    "describe_setting",
    "equation",
    "equation_of",
    "equation_parts",
    "feature_names",
    "from_logarithm",
    "loss_titles",
    "more_terms",
    "number",
    "optimizer_titles",
    "parse_number",
    "percent",
    "probability_name",
    "run_names",
    "scikit_learn_equivalent",
    "short",
    "summands",
    "term_reaches",
    "to_places",
    "weight_texts",
]
