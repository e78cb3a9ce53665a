"""A view as a map."""

from rules.empires.scene.sheet import scene

__all__ = ["scene"]
