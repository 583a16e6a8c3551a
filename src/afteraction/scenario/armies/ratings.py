"""A team's own figures, from its card."""

from afteraction.model.errors import quoted
from afteraction.model.language import say
from afteraction.model.teams import Armour
from afteraction.scenario.armies import figures
from afteraction.scenario.armies.entries import Card
from afteraction.scenario.armies.profiles import VEHICLES, ArmyKind, ArmyProfile

KINDS: dict[str, ArmyKind] = {
    "Infantry Unit": "infantry",
    "Gun Unit": "gun",
    "Tank Unit": "tank",
    "Unarmoured Tank Unit": "tank",
    "Transport Attachment": "transport",
}
AIRCRAFT = "Aircraft Unit"
_FORTIFICATIONS = {"bunker", "nest", "turretbunker"}
_FACES = ("Armour Front", "Armour Side & Rear", "Armour Top")


class Unusable(Exception):
    """Its argument says why a card cannot be played."""


def is_team(card: Card) -> bool:
    return card.type in KINDS or card.type == AIRCRAFT


def rated(card: Card, unit: str, rules: list[str]) -> ArmyProfile:
    """With no weapons or rules as yet."""
    if card.type == AIRCRAFT:
        raise Unusable(say("aircraft take no part in an assault"))
    if _FORTIFICATIONS & set(map(figures.key, [*rules, *figures.notes(card.values.get("Notes", ""))])):
        raise Unusable(say("fortifications are not played under the 4th edition's rules"))
    kind = KINDS[card.type]
    skill = card.values.get("Skill", "")
    motivation = card.values.get("Motivation", "")
    tactical = card.values.get("Tactical", "")
    return ArmyProfile(
        name=card.name,
        unit=unit,
        kind=kind,
        hit_on=_required_score(card, "Is Hit On"),
        skill=_required_score(card, "Skill"),
        motivation=_required_score(card, "Motivation"),
        assault=figures.score_for(figures.ASSAULT, skill),
        counterattack=figures.score_for(figures.COUNTERATTACK, motivation),
        remount=figures.score_for(figures.REMOUNT, motivation),
        save=figures.score(card.values.get("Save", "")),
        cross=figures.score(card.values.get("Cross", "")) if kind in VEHICLES else None,
        move=0 if figures.is_dash(tactical) else figures.inches(tactical),
        armour=_armour(card),
        weapons=(),
    )


def unreadable(card: Card, characteristic: str) -> Unusable:
    text = " ".join(card.values.get(characteristic, "").split())
    if not text:
        return Unusable(say("`{characteristic}` is blank", characteristic=characteristic))
    return Unusable(
        say(
            "`{characteristic}` reads {text}, which is not one figure", characteristic=characteristic, text=quoted(text)
        )
    )


def _required_score(card: Card, characteristic: str) -> int:
    found = figures.score(card.values.get(characteristic, ""))
    if found is None:
        raise unreadable(card, characteristic)
    return found


def _armour(card: Card) -> Armour | None:
    is_lorry = card.type == "Transport Attachment" and all(figures.is_dash(card.values.get(one, "")) for one in _FACES)
    if is_lorry or card.type not in ("Tank Unit", "Transport Attachment"):
        return None
    faces = []
    for face in _FACES:
        text = card.values.get(face, "")
        thickness = figures.number(text)
        if thickness is None or figures.numbers_in(text) > 1:
            raise unreadable(card, face)
        faces.append(thickness)
    return Armour(*faces)
