"""The referee's verbs, as data."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.kernel.amounts import HOW
from rules.kernel.languages import LANGUAGES, speaking
from rules.kernel.overrides import override
from rules.kernel.verbs import NO, YES, Choice, Named, Number, Param, Thing, Things, Word
from rules.operations import words
from rules.operations.state import State
from rules.operations.tables import GARRISON
from rules.operations.texts import _, lazy, say
from rules.operations.verbs import REGION

# Each side has a U1, so the side comes first: "League U1" as it is typed, S1U1 as it is stored.
# A bare U1 has the right shape too, so that its refusal can say what is missing.
PIECE = Thing(
    "piece", r"(S\d)?U\d{1,5}", lazy("unit"), lazy("There is no unit “{id}”. Put its side’s name first."), by_name=True
)
CAMP = Thing("camp", r"S\d", lazy("side"), lazy("There is no side {id}."), by_name=True)
# An author's ids may be any text, so these are numbered in the order of the scenario.
TYPE = Thing("type", r"T\d{1,3}", lazy("type"), lazy("There is no type {id}."), by_name=True)
TITLE = Thing("title", r"K\d{1,3}", lazy("card"), lazy("The scenario has no card {id}."), by_name=True)
INCIDENT = Thing("incident", r"V\d{1,3}", lazy("event"), lazy("The scenario has no event {id}."), by_name=True)
LINK = Thing("link", r"L\d{1,3}", lazy("link"), lazy("There is no kind of link {id}."), by_name=True)

_unit = Param("unit", PIECE, title=lazy("Unit"))
_side = Param("side", CAMP, title=lazy("Side"))
_region = Param("region", REGION, title=lazy("Region"))
_card = Param("card", TITLE, title=lazy("Card"))
_hp = Param("hp", Number(1, 6), label=Word("HP", "PV"), title=lazy("HP"))
_amount = Param("how", HOW, title=lazy("Add, take or set")), Param("count", Number(0, 999), title=lazy("How much"))


def numbered(letter: str, keys: Iterable[str]) -> dict[str, str]:
    return {f"{letter}{n}": key for n, key in enumerate(keys, 1)}


def types(state: State) -> dict[str, str]:
    return numbered("T", (key for key in state.world.types if key != GARRISON))


def override_things(state: State) -> Things:
    """Shown in the language being spoken, and read in any."""
    shown, others = _things(state), []
    for language in LANGUAGES:
        with speaking(language):
            others.append(_things(state))
    return {
        kind: {id: replace(one, also=tuple(each[kind][id].name for each in others)) for id, one in named.items()}
        for kind, named in shown.items()
    }


def _things(state: State) -> Things:
    pieces = {
        side.id + id: Named(
            f"{words.side_name(state, side.id)} {id}",
            _(
                "{type}, {region}, {hp} HP",
                type=words.type_name(state, unit.type),
                region=words.region_name(state, unit.region) or _("yet to arrive"),
                hp=unit.hp,
            ),
        )
        for side in state.sides.values()
        for id, unit in (side.units | side.waiting).items()
    }
    world, incidents = state.world, state.incidents
    return {
        PIECE.kind: pieces,
        CAMP.kind: {id: Named(words.side_name(state, id), side.name) for id, side in state.sides.items()},
        TYPE.kind: {id: Named(words.type_name(state, key)) for id, key in types(state).items()},
        TITLE.kind: {id: Named(words.card_name(state, key)) for id, key in numbered("K", world.cards).items()},
        INCIDENT.kind: {id: Named(say(incidents[key].name)) for id, key in numbered("V", incidents).items()},
        LINK.kind: {id: Named(words.link_name(state, key)) for id, key in numbered("L", world.link_kinds).items()},
    }


OVERRIDES = (
    override(
        Word("MOVE", "DÉPLACER", "BOUGER"),
        lazy(
            "Puts a unit, or a reinforcement, wherever it has room and meets no enemy. A combat unit takes the region. "
            "At a fortress where its side is besieged, it goes inside."
        ),
        ((_unit, _region),),
        "MOVE S1U1 R9",
    ),
    override(
        Word("CREATE", "CRÉER", "PLACE", "PLACER"),
        lazy("Gives a side a new unit, on the same terms as MOVE. It can act at once."),
        ((_side, Param("type", TYPE, title=lazy("Type")), _region, _hp),),
        "CREATE S1 T1 R9",
        "CREATE S2 T2 R17 HP 2",
    ),
    override(
        Word("EDIT", "MODIFIER"),
        lazy("Sets a unit's HP, its supply checks failed in a row, or whether it is dug in. The rest stays as it is."),
        (
            (
                _unit,
                _hp,
                Param("unsupplied", Number(0, 9), label=Word("SHORTAGES", "PÉNURIES"), title=lazy("Checks failed")),
                Param("entrenched", Choice(YES, NO), label=Word("ENTRENCHED", "RETRANCHÉE"), title=lazy("Entrenched")),
            ),
        ),
        "EDIT S1U3 HP 2",
        "EDIT S2U5 SHORTAGES 0 ENTRENCHED YES",
    ),
    override(
        Word("REMOVE", "SUPPRIMER"),
        lazy("Takes a unit, or a reinforcement, out of the game. The enemy scores nothing for it."),
        ((_unit,),),
        "REMOVE S1U2",
    ),
    override(
        Word("OWNER", "PROPRIÉTAIRE"),
        lazy(
            "Gives a region to a side, with its fortress, or makes it neutral. Those who lose it must have no unit "
            "left there."
        ),
        ((_region, Param("side", CAMP, Choice(Word("NOBODY", "PERSONNE", "NEUTRAL", "NEUTRE")), title=lazy("Side"))),),
        "OWNER R16 S1",
        "OWNER R16 NOBODY",
    ),
    override(
        Word("LINK", "LIAISON"),
        lazy("Changes the link between two neighbours, for all to see: a bridge is blown, say, or a pass is closed."),
        ((_region, Param("other", REGION, title=lazy("Its neighbour")), Param("kind", LINK, title=lazy("Link"))),),
        "LINK R9 R10 L4",
    ),
    override(
        Word("POINTS"),
        lazy("Adds to a side's victory points, takes from them, or sets them. Regions and kills go on counting."),
        ((_side, *_amount),),
        "POINTS S1 ADD 2",
    ),
    override(
        Word("REPLACEMENTS", "REMPLACEMENTS"),
        lazy("Adds to the replacement points that any of a side's nations may spend, takes from them, or sets them."),
        ((_side, *_amount),),
        "REPLACEMENTS S2 SET 3",
    ),
    override(
        Word("DEAL", "DONNER", "GIVE"),
        lazy("Puts a card in a side's hand: from its deck, else from its discards, else as a new copy."),
        ((_side, _card),),
        "DEAL S1 K4",
    ),
    override(
        Word("DISCARD", "DÉFAUSSER"),
        lazy("Moves a card from a side's hand to its discards."),
        ((_side, _card),),
        "DISCARD S1 K4",
    ),
    override(
        Word("EVENT", "ÉVÉNEMENT"),
        lazy("Makes one of the scenario's events happen now, whatever its conditions. It draws no card."),
        ((Param("event", INCIDENT, title=lazy("Event")),),),
        "EVENT V1",
    ),
    override(
        Word("TURNS", "TOURS"),
        lazy("Sets the turn after which the points decide the game."),
        ((Param("turns", Number(1, 200), title=lazy("Last turn")),),),
        "TURNS 12",
    ),
)
