"""The `cardsleuth` command. Nothing here is public API."""
