from rules.kernel.army_lists import ArmyLists

ARMY_LISTS: ArmyLists | None = None
