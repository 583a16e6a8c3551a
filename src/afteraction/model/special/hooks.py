"""The questions that the phases put to a special rule. Each answer here is the one that changes nothing."""

from typing import TYPE_CHECKING, Literal

from afteraction.model.rule import Basis

if TYPE_CHECKING:
    from afteraction.model.state import State
    from afteraction.model.teams import Team, Weapon

Test = Literal["counterattack", "terror", "banzai", "morale"]
"""What a Motivation test is taken for."""


class Special:
    """`team` is always a team that has the rule, itself or through its platoon."""

    name: str
    basis: Basis
    text: str
    caveat = ""
    needs_a_team = False  # it measures from its holder, so a platoon cannot have it

    @property
    def id(self) -> str:
        return f"special.{self.name}"

    def hit_score(self, state: "State", team: "Team") -> int | None:
        """A score to hit, in place of the platoon's Skill."""
        return None

    def backfires(self, state: "State", team: "Team", face: int) -> bool:
        """Whether this roll to hit Destroys the team."""
        return False

    def second_save(self, state: "State", team: "Team", weapon: "Weapon") -> int | None:
        """The score that cancels a hit after a failed Side armour save."""
        return None

    def hits_to_stop(self, state: "State", team: "Team") -> int | None:
        """How many hits from Defensive Fire stop the platoon."""
        return None

    def charges_again(self, state: "State", team: "Team") -> bool:
        """Whether a platoon stopped by Defensive Fire may test to try again."""
        return False

    def re_rolls(self, state: "State", team: "Team", test: Test) -> bool:
        """Whether the platoon re-rolls this test if it fails."""
        return False

    def victims(self, state: "State", team: "Team", test: Test) -> list["Team"]:
        """Teams of which the owner may Destroy one, to take a failed test again."""
        return []

    def mutinies(self, face: int) -> bool:
        """Whether that further die Destroys the holder too."""
        return False
