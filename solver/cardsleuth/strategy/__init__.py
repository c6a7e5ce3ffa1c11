"""Advice, bots, and the referees that hand each bot its own view."""
