"""The Weights panel: the coefficient table, and how the weights shrink as λ grows."""
