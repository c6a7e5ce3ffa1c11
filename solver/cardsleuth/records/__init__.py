"""Text to records, decks and views, and back; and what is private."""
