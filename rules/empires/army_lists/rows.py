"""From a row of a list to RECRUIT orders."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules.empires.army_lists.columns import CATEGORIES, GEAR, NO, TERMS, WIZARD, YES
from rules.empires.economy.recruiting import all_units
from rules.empires.pieces import Unit
from rules.empires.texts import _
from rules.empires.view import View
from rules.kernel.army_lists import BadRow, Cells, Entry
from rules.kernel.csvfiles import read_number
from rules.kernel.languages import one_of
from rules.kernel.verbs import Word
from rules.kernel.words import key

MOST_COPIES = 100


def section(title: str) -> Cells | None:
    name = re.split(r"[(:\d]", title[:80])[0]  # "Core (25%+)"
    return {"category": name} if _keyword(name, CATEGORIES) else None


def label(cells: Sequence[str]) -> Cells:
    """A model costs a point or more, so the larger of two numbers is the points."""
    found: dict[str, str] = {}
    numbers = sorted(
        (cell for cell in cells if read_number(cell) is not None), key=lambda cell: -(read_number(cell) or 0)
    )
    for cell in cells:
        if cell in numbers:
            continue
        if _keyword(cell, CATEGORIES) and "category" not in found:
            found["category"] = cell
        elif "name" in found and (key(cell) in WIZARD.keys or key(cell) in YES.keys):
            found["wizard"] = cell
        elif "name" in found and _keyword(cell, TERMS):
            found["terms"] = cell
        else:
            found.setdefault("name", cell)
    if len(numbers) > 2:
        raise BadRow(_("It is not clear which number is which. Add a row of headings, as in the template."))
    is_character = "wizard" in found or _keyword(found.get("category", ""), CATEGORIES) == "CHARACTER"
    return found | dict(zip(["points", "level" if is_character else "models"], numbers, strict=False))


def entry(view: View, cells: Cells) -> Entry:
    if unit := next((unit for unit in all_units(view.realm) if unit.id == key(cells.get("id", ""))), None):
        return _already_there(unit, cells)
    if key(cells.get("category", "")) in GEAR.keys:
        return Entry(note=_("Skipped: siege gear is not recruited."))
    is_wizard, level = _is_wizard(cells), _whole(cells, "level")
    category, note = _category(cells, is_character=is_wizard or bool(level))
    models, copies = _whole(cells, "models"), _whole(cells, "quantity")
    if copies == 0:
        return Entry(note=_("Skipped: its quantity is 0."))
    if models is None and category not in ("CHARACTER", "MACHINE"):
        models, copies = copies, 1
    if (copies := copies or 1) > MOST_COPIES:
        raise BadRow(_("A row stands for at most {most} units.", most=MOST_COPIES))
    name = re.sub('["“”„‟«»]', "'", cells.get("name", "")[:100])
    words = [
        f"RECRUIT {category}",
        f'"{name}"' if key(name) else "",
        str(_points(cells, models or 1, copies)),
        "" if models is None or (category == "CHARACTER" and models == 1) else f"{models} MODELS",
        "WIZARD" if is_wizard else "",
        f"LEVEL {level}" if level and level > 1 else "",
        _keyword(cells.get("terms", ""), TERMS),
    ]
    return Entry((" ".join(filter(None, words)),) * copies, note)


def _already_there(unit: Unit, cells: Cells) -> Entry:
    if _whole(cells, "points") in (None, unit.points) and _whole(cells, "models") in (None, unit.models):
        return Entry(note=_("{unit} is already in your army.", unit=unit.id))
    cause = _(
        "{unit} is already in your army, and a list cannot change it. "
        "To add to it, order RECRUIT {unit} in the war room. For a new unit, leave the id empty.",
        unit=unit.id,
    )
    raise BadRow(cause)


def _keyword(text: str, words: Mapping[str, Word]) -> str:
    return next((keyword for keyword, word in words.items() if key(text) in word.keys), "")


def _category(cells: Cells, *, is_character: bool) -> tuple[str, str]:
    """With what was assumed, if anything was."""
    typed = cells.get("category", "")
    if keyword := _keyword(typed, CATEGORIES):
        return keyword, ""
    if key(typed) in WIZARD.keys or (is_character and not typed):
        return "CHARACTER", ""
    if not typed:
        return "CORE", _("No category is given, so these are taken for core troops.")
    known = one_of(str(word).lower() for word in CATEGORIES.values())
    raise BadRow(_("“{word}” is not a category. Use {categories}.", word=typed[:40], categories=known))


def _is_wizard(cells: Cells) -> bool:
    typed = cells.get("wizard", "")
    if typed in ("✓", "✔") or key(typed) in (*YES.keys, *WIZARD.keys) or key(cells.get("category", "")) in WIZARD.keys:
        return True
    if typed and key(typed) not in NO.keys:
        raise BadRow(_("Is it a wizard? Write yes or no, not “{word}”.", word=typed[:40]))
    return False


def _number(cells: Cells, column: str) -> Fraction | None:
    if column not in cells:
        return None
    if (number := read_number(cells[column])) is None:
        raise BadRow(_("“{word}” is not a number of 0 or more.", word=cells[column][:40]))
    return number


def _whole(cells: Cells, column: str) -> int | None:
    number = _number(cells, column)
    if number is not None and number.denominator != 1:
        raise BadRow(_("“{word}” is not a whole number.", word=cells[column][:40]))
    return None if number is None else int(number)


def _points(cells: Cells, models: int, copies: int) -> int:
    """Of one unit. Beside a total, “Points” may be the price of a model, so the total decides."""
    total, points, each = (_number(cells, column) for column in ("total", "points", "each"))
    if total is not None:
        points = total if total == points else total / copies
    elif points is None and each is not None:
        points = each * models
    if points is None:
        raise BadRow(_("Say how many points the whole unit costs."))
    if points.denominator != 1:
        raise BadRow(_("A unit costs a whole number of points, not {points}.", points=f"{float(points):g}"))
    return int(points)
