"""What each part of the rules (war, sea, winter...) adds to the wording of reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.kernel.languages import Phrase


@dataclass(frozen=True)
class Words:
    """Events store these codes, so none is ever removed or given new facts.

    A fact called hex, start, goal or instead is worded as a place; one called realm, as a realm's name.
    The last five word the common events by their `cause`. One with no sentence is left to the part's own news.
    """

    reasons: Mapping[str, Phrase] = field(default_factory=dict)  # of a Verdict or an Impossible
    rolls: Mapping[str, Phrase] = field(default_factory=dict)  # a word or two for a throw, by rule id or its stem
    losses: Mapping[str, Phrase] = field(default_factory=dict)  # TroopsLost: {points}
    moves: Mapping[str, Phrase] = field(default_factory=dict)  # ForceMoved: {place}
    ends: Mapping[str, Phrase] = field(default_factory=dict)  # ForceRemoved: {place}, and {force} if it merged
    provisions: Mapping[str, Phrase] = field(default_factory=dict)  # ProvisionsChanged: {provisions}
    crowns: Mapping[str, Phrase] = field(default_factory=dict)  # CrownsChanged: {crowns}
