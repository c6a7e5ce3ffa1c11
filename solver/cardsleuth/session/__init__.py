"""A game in progress, for any front end: its changes, undo, help levels and privacy."""
