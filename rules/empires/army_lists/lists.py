"""A list raises new units, at set-up and at midwinter."""

from collections.abc import Iterator, Sequence

from rules.empires.army_lists import rows
from rules.empires.army_lists.columns import CATEGORIES, COLUMNS, GEAR, TERMS, YES
from rules.empires.economy.budgets import has_budgets
from rules.empires.economy.counsel import expenses
from rules.empires.economy.recruiting import all_units
from rules.empires.economy.verbs import RECRUIT
from rules.empires.pieces import Unit
from rules.empires.texts import _
from rules.empires.view import View
from rules.kernel.army_lists import ArmyLists, Budget
from rules.kernel.verbs import Order

Row = dict[str, str | int]


class Lists(ArmyLists):
    columns = COLUMNS

    section = staticmethod(rows.section)
    label = staticmethod(rows.label)
    entry = staticmethod(rows.entry)

    def is_open(self, view: View) -> bool:
        return view.viewer in view.realms and view.winners is None and RECRUIT.is_open(view.now.stage)

    def advice(self, view: View) -> str:
        if not self.is_open(view):
            return _("Lists are taken when armies are raised: at set-up, if players choose them, and at midwinter.")
        if view.now.stage != "muster":
            return _("List this winter's new units. They are paid for in crowns.")
        if has_budgets(view.scenario):
            return _(
                "List your characters only: the rest of your points is a budget of troops. "
                "With no list, you get a ready-made army."
            )
        return _(
            "List as much of your army as you like: generals and core troops make up the rest. "
            "With no list, you get a ready-made army."
        )

    def owns(self, order: Order) -> bool:
        return order.verb == RECRUIT.name and order["what"] in CATEGORIES

    def budget(self, view: View, sheet: Sequence[Order]) -> Budget:
        if view.now.stage == "muster":
            spent = sum(order.number("points") or 0 for order in sheet if self.owns(order))
            return Budget(_("Points"), spent, view.scenario.army_points)
        return Budget(_("Crowns"), sum(expense.crowns for expense in expenses(view, sheet)), view.realm.crowns)

    def army(self, view: View, sheet: Sequence[Order]) -> Iterator[Row]:
        yield from map(_of_unit, all_units(view.realm))
        yield from map(_of_order, filter(self.owns, sheet))

    def example(self, view: View) -> Iterator[Row]:
        character, core, special = (str(CATEGORIES[each]) for each in ("CHARACTER", "CORE", "SPECIAL"))
        is_muster = view.now.stage == "muster"
        yield {
            "category": character,
            "name": "Ysane",
            "points": 150,
            "level": 3 if is_muster else 1,
            "wizard": str(YES),
        }
        if is_muster:
            yield {"category": character, "name": "Corvin", "points": 100}
        if not (is_muster and has_budgets(view.scenario)):
            yield {"category": core, "name": _("Spearmen"), "points": 200, "models": 20, "quantity": 1 + is_muster}
        if not has_budgets(view.scenario):
            yield {"category": special, "name": _("Knights"), "points": 250, "models": 10}


def _of_unit(unit: Unit) -> Row:
    return {
        "category": str(CATEGORIES.get(unit.category.upper(), GEAR)),
        "name": unit.name,
        "points": unit.points,
        "models": unit.models,
        "level": unit.level or "",
        "wizard": str(YES) if unit.wizard else "",
        "terms": str(TERMS["HIRED" if unit.hired == "mercenary" else "ALLIED"]) if unit.hired else "",
        "id": unit.id,
    }


def _of_order(order: Order) -> Row:
    is_character = order["what"] == "CHARACTER"
    return {
        "category": str(CATEGORIES[order["what"]]),
        "name": order["name"],
        "points": order.number("points") or "",
        "models": order.number("models") or (1 if is_character else ""),
        "level": order.number("level") or (1 if is_character else ""),
        "wizard": str(YES) if order["wizard"] else "",
        "terms": str(TERMS.get(order["terms"], "")),
    }
