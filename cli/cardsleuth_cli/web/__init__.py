"""The page, the one function behind it, and the two ways to run them."""
