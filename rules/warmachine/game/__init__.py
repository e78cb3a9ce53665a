"""The War Machine as a game for two: a week of marches, hunger, battles and sieges a turn."""
