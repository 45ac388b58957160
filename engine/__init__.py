"""The mathematics, the history of a run, and files. NumPy only, apart from `worker`."""

from pathlib import Path

RESOURCES = Path(__file__).parents[1] / "resources"
