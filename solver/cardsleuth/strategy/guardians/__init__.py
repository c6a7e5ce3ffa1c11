"""Playing Secret Guardians well."""
