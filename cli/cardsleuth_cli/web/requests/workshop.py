"""Requests that make a puzzle in the workshop."""

from cardsleuth_cli.web.requests.request import Operation

OPERATIONS: dict[str, Operation] = {}
