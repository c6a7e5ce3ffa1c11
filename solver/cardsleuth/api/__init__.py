"""The public functions, one job a module. `cardsleuth` exports them."""
