"""The table as a rule sees it: the state, with the distances and special rules that the game is played by."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from afteraction.engine.rule import Rule
from afteraction.model.effects import Effects
from afteraction.model.events import PlayEvent
from afteraction.model.evolve import evolve
from afteraction.model.state import State
from afteraction.model.teams import Team


class SpecialRule(NamedTuple):
    """Its `effects` hold for a team that has it, while it `applies`. One with no effects has code of its own."""

    rule: Rule
    effects: Effects = Effects()
    applies: Callable[["Table", Team], bool] | None = None
    needs_a_team: bool = False  # it belongs to one base, so a platoon cannot have it

    @property
    def name(self) -> str:
        """As a scenario spells it."""
        return self.rule.id.partition("special.")[2]


class Table:
    """`distance` has the rule set's distances by name, in micrometres.

    `memo` is where rules keep what was slow to measure. It lasts as long as one game, and no answer may depend on it.
    """

    __slots__ = ("distance", "memo", "options", "scenario", "special_rules", "state")

    def __init__(
        self,
        state: State,
        distance: Mapping[str, int],
        special_rules: Mapping[str, SpecialRule],
        memo: dict[type, Any],
    ) -> None:
        self.state = state
        self.scenario = state.scenario
        self.options = state.scenario.options
        self.distance = distance
        self.special_rules = special_rules
        self.memo = memo

    @property
    def refines_routes(self) -> bool:
        """Logs of revision 1 hold the very routes of a slower search."""
        return self.scenario.revision > 1

    def at(self, state: State) -> "Table":
        """The same game in another state."""
        return Table(state, self.distance, self.special_rules, self.memo)

    def after(self, event: PlayEvent) -> "Table":
        """The table as it would be, for a rule that must look ahead."""
        return self.at(evolve(self.state, event))

    def has(self, team: Team, special: SpecialRule) -> bool:
        """Whether a team has a special rule, itself or through its platoon."""
        return special.name in self.state.special_rules_of(team)

    def changing(self, team: Team, effect: str) -> list[SpecialRule]:
        """The team's special rules that have this one of the `Effects`, and apply just now."""
        names = self.state.special_rules_of(team)
        if not names:
            return []
        specials = [self.special_rules[name] for name in dict.fromkeys(names)]
        specials = [special for special in specials if getattr(special.effects, effect) not in (None, ())]
        return [special for special in specials if special.applies is None or special.applies(self, team)]

    def best(self, team: Team, effect: str, better: Callable[..., Any]) -> tuple[int, Rule] | None:
        """The figure that the team's special rules give for an effect, and the rule. `better` is `min` or `max`."""
        figures = [(getattr(special.effects, effect), special.rule) for special in self.changing(team, effect)]
        found: tuple[int, Rule] | None = better(figures, key=itemgetter(0), default=None)
        return found
