"""The mathematics, the history of a run, and files. NumPy only, apart from `worker`."""
