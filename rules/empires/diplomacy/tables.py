"""How an independent ruler answers envoys."""

from rules.kernel.dice import D6, Table

EMBASSY = Table("empires.diplomacy.embassy", D6, {(1, 4): "sent home", 5: "alliance for a year", 6: "submission"})
AUDIENCE = Table("empires.diplomacy.audience", D6, {(1, 4): "sent home", 5: "alliance for a year", 6: "submission"})
