"""The commands that both menus and buttons offer."""
