"""From bytes to records and views. Nothing else knows about encodings or spellings."""
