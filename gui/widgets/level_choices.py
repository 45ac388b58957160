"""What a user may choose for a point's category."""

from engine.problem.problem import Problem


def level_choices(problem: Problem, column: int) -> dict[float, str]:
    """Each level's value and name. A numeric feature has none."""
    if texts := problem.dataset.names.columns[column].levels:
        return {float(code): text for code, text in enumerate(texts)}
    return dict(problem.terms.feature(column).levels)
