"""The fault drill: people play on a throwaway installation while it is crashed, and then the books are checked."""
