"""The terminal: its screens, the `play` prompt and the deck wizard."""
