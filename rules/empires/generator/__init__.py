"""Worlds to fight over: made from a seed, or drawn by a referee."""

from rules.empires.generator.atlas import generate
from rules.empires.generator.drawn import draw
from rules.empires.generator.names import name_places, person_name, renamed
from rules.empires.generator.sites import choose_sites

__all__ = ["choose_sites", "draw", "generate", "name_places", "person_name", "renamed"]
