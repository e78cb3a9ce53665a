"""Review, and fixed rolls."""
