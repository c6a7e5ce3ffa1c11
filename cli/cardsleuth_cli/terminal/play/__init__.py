"""The companion in the terminal, behind `cardsleuth play`."""
