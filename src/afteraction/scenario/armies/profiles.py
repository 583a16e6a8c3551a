"""What is read from army files. Scores are whole numbers, lengths are inches, and what a file does not give is None."""

from typing import Literal

from msgspec import Struct

from afteraction.model.teams import Armour

ArmyKind = Literal["infantry", "gun", "tank", "transport"]
VEHICLES = ("tank", "transport")


class ArmyWeapon(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """An `extra` is an option, or belongs to another team of the unit, so a team has it only if a scenario names it."""

    name: str
    range: float | None = None
    rof: int
    moving_rof: int | None = None
    pinned_rof: int | None = None
    anti_tank: int
    firepower: int
    limited: int | None = None
    flame: bool = False
    machine_gun: bool = False
    extra: bool = False


class ArmyProfile(Struct, omit_defaults=True, kw_only=True):
    """A team of one unit. With `variant_of`, it has that profile's ratings and weapons of its own.

    From a roster, `count` is the teams with these ratings, and `in_variants` those of them that are listed again as
    variants. `unplayed` names rules that the engine lacks, and `doubts` says what the file leaves open.
    """

    name: str
    unit: str
    variant_of: str | None = None
    count: int | None = None
    in_variants: int = 0
    kind: ArmyKind
    hit_on: int
    skill: int
    motivation: int
    assault: int | None = None
    counterattack: int | None = None
    remount: int | None = None
    save: int | None = None
    cross: int | None = None
    move: float | None = None
    armour: Armour | None = None
    heavy_weapon: bool = False
    independent: bool = False
    weapons: tuple[ArmyWeapon, ...]
    special: tuple[str, ...] = ()
    unplayed: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()


class Skipped(Struct, frozen=True, omit_defaults=True):
    name: str
    why: str
    unit: str = ""


class Army(Struct):
    """Each of `units` holds the profiles of one entry in a catalogue, or of one unit in a roster."""

    units: list[list[ArmyProfile]]
    skipped: list[Skipped]

    @property
    def profiles(self) -> list[ArmyProfile]:
        found = []
        for unit in self.units:
            found += unit
        return found


PLAYED = (
    "kind",
    "hit_on",
    "skill",
    "motivation",
    "assault",
    "counterattack",
    "remount",
    "save",
    "cross",
    "move",
    "armour",
    "heavy_weapon",
    "independent",
    "special",
)


def figures_of(profile: ArmyProfile) -> tuple[object, ...]:
    """Equal for two profiles that would play alike."""
    carried = frozenset(weapon for weapon in profile.weapons if not weapon.extra)
    return *(getattr(profile, key) for key in PLAYED), carried
