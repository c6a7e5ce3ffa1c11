"""Playing The Secret Flower well."""
