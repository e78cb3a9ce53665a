"""One side's half of the form. Its fields are named after the keys of a battle file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.web.calculator.fields import Mean, Whole
from rules.warmachine import modifiers
from rules.warmachine.account import TACTIC_NAMES
from rules.warmachine.calculator import LEAST_SIZE
from rules.warmachine.rating import FACTOR_KEYS, WEAPONS

COMMON_FLAGS = ("home", "high_ground", "in_place", "ambush")


@dataclass(frozen=True)
class Fold:
    title: str
    help: str
    fields: list[forms.BoundField]

    @property
    def filled(self) -> int:
        return sum(bool(field.value()) for field in self.fields)

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class ArmyForm(forms.Form):
    def __init__(self, data: dict[str, str], side: str) -> None:
        super().__init__(data, prefix=side)
        self._main = {
            "size": Whole(_("Heads"), required=True, min_value=LEAST_SIZE),
            "bfr": Whole(_("Basic rating")),
            "tactic": _choice(_("Tactic"), {"": _("No tactic")} | _tactics()),
            "fatigue": _choice(
                _("Fatigue"), {"": _("Fresh"), "M": _("Tired"), "S": _("Very tired"), "E": _("Exhausted")}
            ),
            **{code: _flag(code) for code in COMMON_FLAGS if side == "b" or code not in modifiers.DEFENCE},
        }
        self._folds = list(_folds(side))
        self.fields = self._main | {key: field for *_words, fields in self._folds for key, field in fields.items()}

    def main(self) -> list[forms.BoundField]:
        return [self[key] for key in self._main]

    def folds(self) -> list[Fold]:
        return [Fold(title, help, [self[key] for key in fields]) for title, help, fields in self._folds]

    def clean(self) -> None:
        for group in modifiers.EXCLUSIVE:
            ticked = [code for code in group if self.cleaned_data.get(code)]
            for code in ticked[1:]:
                self.add_error(code, _("This cannot go with “%(other)s”.") % {"other": modifiers.term_name(ticked[0])})
        if "bfr" not in self.errors and not {"bfr", *FACTOR_KEYS} & self._given().keys():
            self.add_error("bfr", _("Give a rating, or have it worked out below."))

    def table(self) -> dict[str, Any]:
        """As a battle file would have it. A rating that is typed in stands, whatever it could be worked out from."""
        given = self._given()
        left_out = {*modifiers.FLAGS, *(FACTOR_KEYS if "bfr" in given else ())}
        flags = [code for code in modifiers.FLAGS if code in given]
        return {key: value for key, value in given.items() if key not in left_out} | {"flags": flags}

    def _given(self) -> dict[str, Any]:
        return {
            key: value for key, value in self.cleaned_data.items() if value is not False and value not in (None, "")
        }


def _folds(side: str) -> Iterator[tuple[str, str, dict[str, forms.Field]]]:
    yield _("Work out the basic rating"), _("These count only while the basic rating above is empty."), _factors()
    yield _("Kinds of troops"), _("How many heads are of each kind. One head may be of several."), _troops()
    defence = modifiers.DEFENCE if side == "b" else {}
    yield _("Ground and weather"), "", _flags(*modifiers.TERRAIN, *defence, *modifiers.ENVIRONMENT)
    yield _("Spies and heroes"), "", _flags(*modifiers.CHARACTERS)
    others = {
        "morale_lost": Whole(_("Morale lost")),
        "deus": Whole(_("Referee's modifier"), signed=True),
        "mercy": _tick(_("Shows mercy if it wins")),
    }
    yield _("Morale and the rest"), "", _flags(*modifiers.MORALE, *modifiers.IMMUNITY) | others


def _factors() -> dict[str, forms.Field]:
    weapons = {"": _("Average"), "good": _("Good"), "excellent": _("Excellent")}
    return {
        "leader_level": Whole(_("Leader's level")),
        "leader_bonus": Whole(_("Leader's bonuses (Int, Wis, Cha)"), signed=True),
        "officers": Whole(_("Officers")),
        "name_level": Whole(_("Heads of level 9 or more")),
        "officer_level": Mean(_("Officers' mean level")),
        "troop_level": Mean(_("Troops' mean level")),
        "victories": Whole(_("Past victories")),
        "routs": Whole(_("Past routs")),
        "weeks": Whole(_("Weeks of training")),
        "leader_weeks": Whole(_("Of which with the leader")),
        "months": Whole(_("Months on duty")),
        "monsters": Whole(_("Powerful monsters")),
        "weapons": _choice(
            _("Weapons"), {code: f"{name} (+{WEAPONS[code or 'average']})" for code, name in weapons.items()}
        ),
        "armour_class": Whole(_("Armour class"), signed=True, usual=9),
        "second_weapon": _tick(_("A second weapon")),
        "demihuman": _tick(_("All elves, or all dwarves")),
    }


def _troops() -> dict[str, forms.Field]:
    return {
        "mounted": Whole(_("Mounted")),
        "flying": Whole(_("Flying")),
        "missile": Whole(_("With missiles")),
        "long_missile": Whole(_("Shooting 100 feet or more")),
        "magical": Whole(_("With magic")),
        "casters": Whole(_("Spellcasters")),
        "speed": Whole(_("Speed, in feet a turn"), usual=90),
    }


def _tactics() -> dict[str, str]:
    return {code: capfirst(name()) for code, name in TACTIC_NAMES.items()}


def _flags(*codes: str) -> dict[str, forms.Field]:
    return {code: _flag(code) for code in codes if code not in COMMON_FLAGS}


def _flag(code: str) -> forms.Field:
    flag = modifiers.FLAGS[code]
    return _tick(f"{capfirst(flag.name())} ({flag.value:+})".replace("(-", "(−"))


def _tick(label: str) -> forms.Field:
    return forms.BooleanField(label=label, required=False)


def _choice(label: str, names: dict[str, str]) -> forms.Field:
    return forms.ChoiceField(label=label, choices=list(names.items()), required=False)
