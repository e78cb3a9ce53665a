"""What an override that is being given by taps will probably point to next."""

from collections.abc import Sequence

from rules.empires.lands import INDEPENDENT
from rules.empires.overrides.ids import full_id, pieces_of_all
from rules.empires.view import View
from rules.empires.war.sieges import SHELTER
from rules.kernel.seats import split_id
from rules.kernel.verbs import Order


def override_targets(view: View, begun: Order, kind: str) -> Sequence[str] | None:
    subject = begun["unit"] or begun["force"] or begun["fleet"]
    realm = split_id(subject)[0] if subject else ""
    if kind == "hex":
        return _hexes(view, begun, realm)
    if kind == "seat":
        others = realm if begun.verb in ("CAPTURE", "SHOW") else ""
        return [id for id, banner in view.banners.items() if not banner.is_out and id not in (others, begun["seat"])]
    if begun.verb == "HEAL" and kind == "character":
        return [full_id(each.id, id) for each in view.realms.values() for id in each.absent]
    if realm:
        return [id for id in pieces_of_all(view).get(kind, ()) if id != subject and split_id(id)[0] == realm]
    return None


def _hexes(view: View, begun: Order, realm: str) -> Sequence[str] | None:
    seen = view.knowledge.sightings.items()
    match begun.verb:
        case "RESULT":
            return [battle.hex for battle in view.war.battles]
        case "LIFT":
            return list(view.sieges)
        case "GARRISON":
            return [hex for hex, there in seen if there.owner == INDEPENDENT and there.feeds]
        case "BESIEGE":
            return [hex for hex, there in seen if there.settlement in SHELTER and there.owner not in ("", realm)]
    return None
