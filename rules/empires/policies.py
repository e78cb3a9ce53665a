"""Standing choices, which answer for a player during a turn."""

from rules.empires.pieces import Force, Policies, Realm

DEFAULTS: Policies = {
    "STAND": 100,
    "BESIEGE": 100,
    "SALLY": 150,
    "PURSUE": 150,
    "PERIL": "NO",
    "YIELD": "NO",
    "TERMS": "YES",
    "SUPPORT": "YES",
    "MERCY": "NO",
    "EXECUTE": "NO",
    "HIRE": "YES",
    "WINTER": "NO",
    "HOME": "YES",
    "RETREAT": "NONE",
    "REROLL": "NONE",  # spells, separated by spaces
    "MODE": "AUTO",
}


def policy(realm: Realm, force: Force | None, key: str) -> str | int:
    """A force's policy overrides its realm's."""
    return (force.policies if force else {}).get(key, realm.policies.get(key, DEFAULTS[key]))


def agrees(realm: Realm, force: Force | None, key: str, own: int = 0, enemy: int = 0) -> bool:
    """A number is the least percentage of the enemy's points."""
    value = policy(realm, force, key)
    return own * 100 >= enemy * value if isinstance(value, int) else value == "YES"
