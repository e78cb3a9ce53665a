"""What differs between two views of one viewer's, for any ruleset. The views must come from separate Games."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.kernel.game import AnyRuleset
from rules.kernel.report import Item
from rules.kernel.scene import Area, Arrow, Box, Key, Pen, Scene, Stroke, Token

MOST_CHANGES = 25  # on the map; the rest are only counted
_MOST_NAMED = 12  # areas in one line
_MARK = Pen("changed", (Stroke("#17130f", 0.2), Stroke("#3df5ff", 0.11)))
_SURROUNDINGS = 3.5  # units of the map shown around the marks


class Change(NamedTuple):
    item: Item
    areas: tuple[str | None, ...]
    subject: str = ""  # the id of the piece or place that it is about


def changes_between(ruleset: AnyRuleset, before_view: object, after_view: object, said: str = "") -> list[Item]:
    """Empty if the map and the figures agree, although the views may differ in what neither shows.

    A piece or a place whose id is in `said` has been told of already, in better words, and is left out.
    """
    on_the_map = map_changes(ruleset.scene(before_view, []), ruleset.scene(after_view, []), said)
    return [*figure_changes(ruleset, before_view, after_view), *on_the_map]


def figure_changes(ruleset: AnyRuleset, before_view: object, after_view: object) -> list[Item]:
    was = {figure.name: figure.value for figure in ruleset.figures(before_view)}
    return [
        Item(f"{was[figure.name]} → {figure.value}", title=figure.label)
        for figure in ruleset.figures(after_view)
        if was.get(figure.name, figure.value) != figure.value
    ]


def map_changes(before: Scene, after: Scene, said: str = "") -> list[Item]:
    named = set(re.findall(r"\w+", said))
    items = [change.item for change in _changes(before, after) if change.subject not in named]
    if (left_out := len(items) - MOST_CHANGES) > 0:
        more = ngettext("%(count)s more change on the map.", "%(count)s more changes on the map.", left_out)
        return [*items[:MOST_CHANGES], Item(more % {"count": left_out}, tone="quiet")]
    return items


def changed_areas(before: Scene, after: Scene) -> set[str]:
    return {area for change in _changes(before, after) for area in change.areas if area}


def marked(scene: Scene, areas: Collection[str]) -> Scene:
    """With those areas ringed, and in focus."""
    ringed = [area for area in scene.areas if area.id in areas]
    if not ringed:
        return scene
    edges = (edge for area in ringed for edge in zip(area.outline, (*area.outline[1:], area.outline[0]), strict=True))
    return replace(
        scene,
        arrows=(*scene.arrows, *(Arrow("", edge, _MARK) for edge in edges)),
        legend=(Key(_("Changed"), _MARK), *scene.legend),
        focus=Box.around([area.centre for area in ringed], _SURROUNDINGS),
    )


def _changes(before: Scene, after: Scene) -> Iterator[Change]:
    names = {area.id: area.label or area.title.partition(" · ")[0] or area.id for area in (*before.areas, *after.areas)}
    was, now, reaches = _pieces(before), _pieces(after), 0
    for key, token in now.items():
        if key not in was:
            yield Change(
                _noted(token, _("Now at %(place)s."), _("Now on the map."), names), (token.area,), _subject(token)
            )
        elif change := _piece_change(was[key], token, names):
            if _is_only_reach(was[key], token, change.item):
                reaches += 1
            else:
                yield change
    if reaches:
        text = ngettext(
            "%(count)s piece has a new move or range.", "%(count)s pieces have a new move or range.", reaches
        )
        yield Change(Item(text % {"count": reaches}), ())
    for token in (token for key, token in was.items() if key not in now):
        yield Change(
            _noted(token, _("No longer at %(place)s."), _("No longer on the map."), names),
            (token.area,),
            _subject(token),
        )
    yield from _area_changes(before, after, names)


def _is_only_reach(was: Token, now: Token, told: Item) -> bool:
    """A change of weather alters every piece's rings, and the line that gives them: that would bury the rest."""
    is_one_line = not told.text and len(set(was.details) - set(now.details)) == 1
    return is_one_line and [ring.radius for ring in was.rings] != [ring.radius for ring in now.rings]


def _pieces(scene: Scene) -> dict[tuple[object, ...], Token]:
    """One without an id is known by where it stands. Scenery is left out where its area's title tells of it."""
    titles: dict[str | None, str] = {area.id: area.title for area in scene.areas}
    found: dict[tuple[object, ...], Token] = {}
    # An open table is all one area, which says nothing of where a piece is.
    for token in (replace(token, area=None) for token in scene.tokens) if scene.ruler else scene.tokens:
        if token.id:
            # The first token with an id is where the piece is. The last may be a tag, which moves to make room.
            first = found.get((token.owner, token.id), token)
            found[token.owner, token.id] = replace(token, at=first.at)
        elif token.title not in titles.get(token.area, ""):
            key: tuple[object, ...] = None if token.fixed else token.owner, token.symbol.id, token.area or token.at
            found[(*key, token.title) if key in found else key] = token
    return found


def _subject(token: Token) -> str:
    return (token.area or "") if token.fixed and not token.id else token.id


def _noted(token: Token, in_area: str, elsewhere: str, names: dict[str, str]) -> Item:
    text = in_area % {"place": names.get(token.area, token.area)} if token.area else elsewhere
    return Item(text, title=token.title or token.id)


def _piece_change(was: Token, now: Token, names: dict[str, str]) -> Change | None:
    text = ""
    if was.area and now.area and was.area != now.area:
        text = _("Now at %(place)s, not %(former)s.") % {"place": names[now.area], "former": names[was.area]}
    elif was.area != now.area or (now.area is None and was.at != now.at):
        text = _("It stands elsewhere.")
    elif was.owner != now.owner:
        text = _("It has changed hands.")
    details = [*_differences([was.title], [now.title])[:1], *_differences(was.details, now.details)]
    if not (text or details):
        return None
    return Change(Item(text, title=now.title or now.id, details=tuple(details)), (was.area, now.area), _subject(now))


def _area_changes(before: Scene, after: Scene, names: dict[str, str]) -> Iterator[Change]:
    earlier = {area.id: area for area in before.areas}
    found: list[str] = []
    lost: list[str] = []
    for now in after.areas:
        was = earlier.get(now.id, now)
        if was.fog == "unknown" != now.fog and was.title != now.title:
            yield Change(Item(_("Newly seen."), title=now.title), (now.id,))
        elif (was.fog == "unknown") != (now.fog == "unknown"):
            (lost if now.fog == "unknown" else found).append(now.id)
        elif details := [*_differences([was.title], [now.title])[:1], *_differences(_facts(was), _facts(now))]:
            yield Change(Item(title=now.title or names[now.id], details=tuple(details)), (now.id,), now.id)
    for title, ids in (_("Now known"), found), (_("No longer known"), lost):
        if ids:
            listed = ", ".join(names[id] for id in ids[:_MOST_NAMED]) + ("…" if ids[_MOST_NAMED:] else "")
            yield Change(Item(listed, title=title), tuple(ids))


def _facts(area: Area) -> Sequence[str]:
    return area.details[1:]  # the first says only when it was seen


def _differences(was: Sequence[str], now: Sequence[str]) -> list[str]:
    gone, come = [line for line in was if line not in now], [line for line in now if line not in was]
    return [
        *(_("Was: %(line)s") % {"line": line} for line in gone),
        *(_("Now: %(line)s") % {"line": line} for line in come),
    ]
