"""Pictures, tables and scripts made from the work."""
