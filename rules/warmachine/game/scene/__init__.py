"""A view as a map."""

from rules.warmachine.game.scene.sheet import scene

__all__ = ["scene"]
