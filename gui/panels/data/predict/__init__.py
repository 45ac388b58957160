"""The Predict tool: its probe, its fields and its sum."""
