"""Text as people save, type and read it. Nothing else knows about encodings or spellings."""
