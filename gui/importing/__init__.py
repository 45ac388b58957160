"""Opening a table, with a preview where the user must choose."""
