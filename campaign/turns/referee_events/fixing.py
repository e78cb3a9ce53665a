"""Overrides, stories, and orders entered for a player."""

from campaign.turns.referee_events.base import Names, RefereeAct


class OverrideMade(RefereeAct, frozen=True, kw_only=True, tag="service.override_made"):
    """An order of the referee's. The game's events for it follow."""

    line: str

    def in_words(self, names: Names) -> str:
        return self.line
