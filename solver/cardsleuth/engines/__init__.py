"""The engines. They see positions, never games, and load their libraries when first needed."""
