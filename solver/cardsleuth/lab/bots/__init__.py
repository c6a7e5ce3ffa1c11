"""Players, and the referees that hand each its own view."""
