"""The true optimum, or why there is none."""
