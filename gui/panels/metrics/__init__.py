"""The Metrics panel: how well the model classifies."""
