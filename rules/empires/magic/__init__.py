"""The spells of the two equinoxes."""
