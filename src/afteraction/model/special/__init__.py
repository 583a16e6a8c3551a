"""Special rules. Each module here defines one, as `RULE`, and is found by its presence."""

from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from afteraction.model.special.hooks import Special

if TYPE_CHECKING:
    from afteraction.model.state import State
    from afteraction.model.teams import Team

_FOUND = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__) if module.name != "hooks"]

SPECIALS: dict[str, Special] = {module.RULE.name: module.RULE for module in _FOUND}


def specials(state: "State", team: "Team") -> list[Special]:
    """Those of a team and of its platoon, if special rules are in play."""
    if not state.scenario.options.special_rules:
        return []
    return [SPECIALS[name] for name in dict.fromkeys(team.special + state.platoon_of(team).special)]
