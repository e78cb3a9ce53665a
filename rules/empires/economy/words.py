"""The wording of this part's verdicts. Receipts show them too, so they are in the present tense."""

from rules.empires.parts import Words
from rules.empires.texts import lazy, plural


def _troops_raised(unit: str, models: int, points: int, cost: int) -> str:
    return plural(
        "{unit} joins the reserve: {n} model, worth {points} points.",
        "{unit} joins the reserve: {n} models, worth {points} points in all.",
        models,
        unit=unit,
        points=points,
    )


def _models_added(unit: str, models: int, points: int, cost: int) -> str:
    return plural(
        "{unit} gains {n} model, worth {points} points.",
        "{unit} gains {n} models, worth {points} points in all.",
        models,
        unit=unit,
        points=points,
    )


def _ships_built(fleet: str, count: int, hex: str, cost: int) -> str:
    return plural(
        "{n} ship joins fleet {fleet} at {hex}.", "{n} ships join fleet {fleet} at {hex}.", count, fleet=fleet, hex=hex
    )


def _provisions_bought(count: int, cost: int) -> str:
    return plural("{n} provision goes to the reserve.", "{n} provisions go to the reserve.", count)


WORDS = Words(
    reasons={
        # Recruiting
        "troops-raised": _troops_raised,
        "models-added": _models_added,
        "character-raised": lazy("{unit} joins the reserve: a level 1 character, worth {points} points."),
        "wizard-raised": lazy("{unit} joins the reserve: a level 1 wizard, worth {points} points."),
        "points-raised": lazy("{points} points of troops join the reserve."),
        "points-added": lazy("{unit} gains {points} points."),
        "item-bought": lazy("{unit} gains a magic item worth {points} points."),
        "level-one": lazy("Characters are recruited at level 1. Leave out LEVEL."),
        "wizard-character": lazy("Only a new character can be a wizard."),
        "one-character": lazy("A character is a single model. Give only its points."),
        "points-missing": lazy("Add what it is worth in points."),
        "odd-models": lazy("A unit of {points} points has 1 to {points} models. The points come first."),
        "unit-too-large": lazy("No force could hold it: the limit is {points} points."),
        "category-full": lazy("You have reached this winter's limit of new units in that category: {count}."),
        "allies-spent": lazy("Each allied settlement sends one unit, and you have {count}."),
        "hired-troops": lazy("Only troops can be hired, not characters."),
        "own-troops-only": lazy("Hired troops and siege gear cannot be added to, nor hired troops added to a unit."),
        "models-doubled": lazy("A unit can at most double in a winter. Models that {unit} can still take: {count}."),
        "points-doubled": lazy("A unit can at most double in a winter. Points that {unit} can still take: {count}."),
        "item-bearer": lazy("A magic item goes to a character that you already have. Begin with that character's id."),
        "item-too-dear": lazy("A magic item is worth at most {points} points."),
        "items-spent": lazy("Each city or capital makes one magic item a winter, and you have {count}."),
        "in-steps": lazy("In this campaign, points go in steps of {points}."),
        "in-siege": lazy("{piece} is caught up in a siege, and stays as it is until the spring."),
        # Building and supply
        "ships-built": _ships_built,
        "provisions-bought": _provisions_bought,
        "fortress-built": lazy("{hex} becomes a fortress."),
        "city-built": lazy("{hex} becomes a city."),
        "site-foreign": lazy("{hex} is not yours."),
        "site-besieged": lazy("{hex} is under siege."),
        "one-work": lazy("{hex} can have only one fortress or city built in a winter."),
        "no-shipyard": lazy("{hex} is not a port: ships are built in a city or capital by the sea."),
        "no-fortress-site": lazy("A fortress is built on a village or on barren land, and {hex} is neither."),
        "no-city-site": lazy("Only a village can grow into a city, and {hex} is not one."),
        "no-timber": lazy("Each ship or fortress takes the timber of one of your forests. Forests left: {count}."),
        # Deployment
        "site-unsettled": lazy("{hex} is not a settlement of yours."),
        "no-berth": lazy("{hex} is neither an open port of yours, nor sea beside one of your overseas settlements."),
        "berth-taken": lazy("An enemy fleet lies at {hex}."),
        "no-ferry": lazy(
            "{hex} is cut off from your capital. Each force sent there needs a ship deployed in or beside that hex."
        ),
        "formed-overseas": lazy("{hex} is cut off from your capital, so no force can be formed there."),
        "no-depot": lazy("You have no settlement where a force could be formed."),
        # Transfers
        "captain-stays": lazy("{unit} is only a captain raised from the ranks, and stays with his troops."),
        "reserve-shut": lazy("The reserve is only open when the army deploys."),
        "reserve-empty": lazy("There are no units in the reserve."),
        "not-in-reserve": lazy("{unit} is not in the reserve."),
        "reserve-short": lazy("The reserve has only {count} to give."),
        "walls-between": lazy("Nothing passes in or out of the walls of {hex} during the siege."),
        "ship-and-shore": lazy("Nothing passes between ship and shore."),
        "ships-needed": lazy(
            "Fleet {fleet} would have too few ships for the troops aboard: each carries {points} points."
        ),
        "packs-full": lazy("{piece} has room for only {count} more: a force of its size carries {most} provisions."),
        "whole-units": lazy("In this campaign, units are not split. Pass a whole unit, or models to another unit."),
        "points-not-stocked": lazy("A stock holds only provisions."),
        "ally-stock-empty": lazy("Your ally has no provisions at {hex}."),
    },
    moves={"spring": lazy("It took up its post at {place}.")},
    provisions={
        "dealt": lazy("It was issued {provisions}."),
        "ally": lazy("It drew {provisions} from an ally's stock."),
    },
)
