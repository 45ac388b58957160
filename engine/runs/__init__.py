"""A run over time: its history, what it shows at a step, and its rivals."""
