"""What the page can ask. Standard library and `cardsleuth` only."""
