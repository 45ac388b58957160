"""The search for a boundary."""

import numpy as np

from engine.analysis.solving.boundaries import Margins, cleared_of


def test_it_does_not_go_round_in_circles_where_rounding_hides_a_point():
    for seed in range(20):
        random, rounds = np.random.default_rng(seed), []
        points = random.normal(size=(3, 6)) * 10.0 ** random.choice([0, 0, 9, 20], size=6)
        cleared_of(Margins.of(points), 1e-6, rounds.append)
        assert len(rounds) < 20
