"""The public functions, by subject. `cardsleuth` exports them."""
