"""Invented names that can be said in English and in French."""

from collections.abc import Iterable
from random import Random

from rules.boards.hexes import Hex
from rules.kernel.words import key

# A stem ends in a consonant and an ending starts with a vowel, so that any pair can be pronounced.
_STEMS = """
    Alb Alm Amb Ard Arg Arv Ast Aub Aur Azur Barr Bel Berg Bex Bor Bran Brev Bris Cal Camb Cerv Cast Cend Clar Corb
    Corv Cress Dal Darn Del Dorn Drav Dov Eld Elm Erm Esk Evr Falc Farn Fen Ferr Fresn Gal Gard Garn Gav Grim Hald Harn
    Helm Hest Ild Irv Isk Jarn Jor Kald Kel Kerv Lamb Land Laur Lend Lis Lorn Lum Malv Marn Meld Mir Mont Murn Nald Nev
    Norv Old Orm Orv Ost Pell Perr Prav Quill Ramb Rav Rill Rosm Rov Salv Sarn Sel Sorb Tal Tarn Tess Thal Torv Trev
    Ulm Uzel Vald Varn Vell Verd Vesp Vor Ys Zeld
"""
_LINKS = "ar el en er il im or ov am ev"
_ENDINGS = """
    ac ance anne arde avel aval eau elle emont enne eron esse eval ey ia iac ial ieu igny imar ine ion is oise olle omar
    onne ora orne ost ourg uin une ya efort eroc
"""
_GIVEN_STEMS = """
    Ad Al Am Ans Arn Aud Bald Ber Bert Cal Cor Ed El Em Ev Flor Gal Ger God Hild Id Is Jos Lor Mal Mar Od Or Os Ren Rod
    Ros Sig Thib Ul Val Yv
"""
_GIVEN_ENDINGS = "ald ane ard aric ebert elin eline elm emar ene eric ian ilde imond ine oin ora"

STEMS, LINKS, ENDINGS = _STEMS.split(), _LINKS.split(), _ENDINGS.split()
GIVEN_STEMS, GIVEN_ENDINGS = _GIVEN_STEMS.split(), _GIVEN_ENDINGS.split()
SHORT, LONGEST = 8, 12


def name_places(rng: Random, hexes: Iterable[Hex]) -> dict[Hex, str]:
    """A different name for each hex. Short names fit the map best, so longer ones come only as those run out."""
    names: dict[Hex, str] = {}
    used: set[str] = set()
    stems: list[str] = []
    for hex in sorted(hexes):
        misses = 0
        while hex not in names:
            # Stems are dealt like cards, so that neighbours seldom sound alike.
            stems = stems or rng.sample(STEMS, len(STEMS))
            name = stems.pop() + (rng.choice(LINKS) if misses > 5 else "") + rng.choice(ENDINGS)
            if name not in used and len(name) <= (SHORT if misses < 4 else LONGEST):
                names[hex] = name
                used.add(name)
            misses += 1
    return names


def renamed(names: dict[Hex, str], chosen: Iterable[tuple[Hex, str]]) -> dict[Hex, str]:
    """A place that happened to bear a chosen name takes the one that is freed, so that all still differ."""
    names = dict(names)
    bearers = {key(name): hex for hex, name in names.items()}
    for hex, name in chosen:
        if name:
            other = bearers.get(key(name), hex)
            names[other], bearers[key(names[hex])] = names[hex], other
            names[hex], bearers[key(name)] = name, hex
    return names


def person_name(rng: Random) -> str:
    given = rng.choice(GIVEN_STEMS) + rng.choice(GIVEN_ENDINGS)
    return f"{given} {rng.choice(STEMS)}{rng.choice(ENDINGS)}"
