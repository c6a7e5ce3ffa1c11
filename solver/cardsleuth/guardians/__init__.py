"""All of Secret Guardians."""
