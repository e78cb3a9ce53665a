"""Game rules: pure Python, with no database, clock or randomness of their own."""
