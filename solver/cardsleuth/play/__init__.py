"""A game in progress: its changes, Undo, and who may see what."""
