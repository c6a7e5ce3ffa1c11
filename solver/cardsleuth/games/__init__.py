"""Each game's rules, grammar, table and review. `catalogue` finds them by the game's name."""
