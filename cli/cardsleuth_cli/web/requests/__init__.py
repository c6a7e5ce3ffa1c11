"""What the page can ask, and the boards that it is sent. Standard library and `cardsleuth` only."""
