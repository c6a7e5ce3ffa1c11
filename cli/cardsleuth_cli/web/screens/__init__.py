"""What the page shows, and what each of its controls sends."""
