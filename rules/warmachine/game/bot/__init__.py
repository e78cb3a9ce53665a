"""A player made of rules of thumb. It knows no more than its view, and remembers nothing from week to week."""

from rules.warmachine.game.bot.sheet import bot, caretaker

__all__ = ["bot", "caretaker"]
