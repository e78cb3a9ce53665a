"""How an override changes a number: ADD 5, TAKE 5 or SET 5."""

from rules.kernel.verbs import Choice, Order, Word

HOW = Choice(Word("ADD", "AJOUTER"), Word("TAKE", "RETIRER"), Word("SET", "FIXER"), are_signs=True)


def amended(order: Order, held: int) -> int:
    """What the order's `how` and `count` make of a number. It may be below 0."""
    count = int(order["count"])
    return {"ADD": held + count, "TAKE": held - count, "SET": count}[order["how"]]
