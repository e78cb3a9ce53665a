"""The tables of the four kinds of operative."""

from rules.kernel.dice import D6, Table

AGENT = Table(
    "empires.espionage.agent",
    D6,
    {1: "nothing", 2: "may catch one", 3: "catches one", 4: "catches all", (5, 6): "catches all, and sends a spy"},
)
SPY = Table(
    "empires.espionage.spy", D6, {(1, 3): "vanishes", 4: "total and first move", 5: "rosters", 6: "rosters and plots"}
)
ASSASSIN_FORCE = Table(
    "empires.espionage.assassin-force",
    D6,
    {
        1: "killed",
        2: "killed, with troops",
        3: "cheapest character",
        4: "general",
        5: "general and troops",
        6: "general and another",
    },
)
ASSASSIN_CAPITAL = Table(
    "empires.espionage.assassin-capital",
    D6,
    {(1, 2): "killed", 3: "guard doubled", 4: "ruler grazed", 5: "ruler wounded", 6: "ruler slain"},
)
SABOTAGE = Table(
    "empires.espionage.sabotage", D6, {(1, 2): "killed", 3: "barracks", 4: "stores", 5: "ship or delay", 6: "explosion"}
)
