"""From a Table to points: the label, the features and the grouping."""
