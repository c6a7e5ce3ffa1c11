"""Secret Guardians."""
