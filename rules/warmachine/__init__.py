"""The War Machine: a whole battle settled by two ratings and two rolls."""
