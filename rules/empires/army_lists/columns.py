"""The headings and words of the lists that players keep."""

from rules.empires.texts import lazy
from rules.kernel.army_lists import Column
from rules.kernel.verbs import Word


def _word(en: str, fr: str, also: str = "") -> Word:
    return Word(en, fr, *filter(None, also.split(", ")))


COLUMNS = (
    Column(
        "category",
        _word("Category", "Catégorie", "type, unit type, type d'unité, class, classe, slot, role, choix, section, cat"),
        lazy("Character, core, special, rare or machine."),
    ),
    Column(
        "name",
        _word(
            "Name",
            "Nom",
            "unit name, nom de l'unité, unit, unité, units, unités, regiment, troupe, troops, désignation",
        ),
        lazy("Whatever you call the unit."),
    ),
    Column(
        "points",
        _word("Points", "Points", "pts, pt, cost, coût, points cost, coût en points, value, valeur, price, prix"),
        lazy("For the whole unit."),
    ),
    Column(
        "models",
        _word(
            "Models",
            "Figurines",
            "figs, fig, figures, minis, number of models, no of models, nombre de figurines, "
            "nb figurines, nb de figurines, "
            "nb figs, size, unit size, taille, effectif, effectifs, strength",
        ),
        lazy("How many it has."),
    ),
    Column(
        "quantity",
        _word("Quantity", "Quantité", "qty, qté, number, nombre, nb, count, copies, exemplaires"),
        lazy("How many such units, if more than one. For troops with no number of models, it is that number."),
    ),
    Column("level", _word("Level", "Niveau", "lvl, niv"), lazy("Of a character.")),
    Column("wizard", _word("Wizard", "Mage", "sorcier, magicien"), lazy("Yes, for a character who is one.")),
    Column("terms", _word("Terms", "Statut", "status, conditions"), lazy("Hired or allied, in winter.")),
    Column("id", _word("Id", "Id"), lazy("Only for units that you already have.")),
    Column(
        "each",
        _word(
            "Points per model",
            "Points par figurine",
            "pts/model, points/model, cost per model, cost/model, ppm, pts/fig, points/fig, points/figurine, "
            "coût par figurine, coût/fig, each, points each, cost each, "
            "unit cost, unit price, coût unitaire, prix unitaire",
        ),
    ),
    Column(
        "total",
        _word("Total", "Total", "total points, total pts, points total, total cost, coût total, subtotal, sous-total"),
    ),
)

# By the keyword of RECRUIT.
CATEGORIES = {
    "CHARACTER": _word(
        "Character",
        "Personnage",
        "characters, personnages, perso, hero, heroes, héros, lord, lords, seigneur, seigneurs, general",
    ),
    "CORE": _word(
        "Core", "Base", "core units, core unit, core troops, unité de base, unités de base, de base, troupes de base"
    ),
    "SPECIAL": _word(
        "Special",
        "Spéciale",
        "specials, spéciales, spéciaux, special unit, special units, unité spéciale, unités spéciales",
    ),
    "RARE": _word("Rare", "Rare", "rares, rare unit, rare units, unité rare, unités rares"),
    "MACHINE": _word(
        "Machine",
        "Machine",
        "machines, war machine, war machines, machine de guerre, machines de guerre, artillery, artillerie",
    ),
}
GEAR = _word("Siege gear", "Matériel de siège")
WIZARD = _word("Wizard", "Mage", "sorcier, sorcière, magicien")
TERMS = {
    "HIRED": _word("Hired", "Mercenaire", "mercenary, mercenaries, mercenaires"),
    "ALLIED": _word("Allied", "Allié", "alliée, alliés, ally, allies"),
}
YES = _word("Yes", "Oui", "y, o, x, 1, true, vrai")
NO = _word("No", "Non", "n, 0, false, faux")
