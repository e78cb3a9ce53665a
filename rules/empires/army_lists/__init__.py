"""An army from a spreadsheet."""

from rules.empires.army_lists.lists import Lists
from rules.kernel.army_lists import ArmyLists

ARMY_LISTS: ArmyLists | None = Lists()
