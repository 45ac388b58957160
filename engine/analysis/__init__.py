"""Questions about a problem or a model. Nothing here changes a run."""
