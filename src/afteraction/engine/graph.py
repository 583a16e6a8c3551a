"""The phases of a rule set and the edges between them. A `transitions` Machine picks the edge that play takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from afteraction.engine.table import Table
from afteraction.model.cached import cached
from afteraction.model.events import PlayEvent
from afteraction.model.phases import Phase

if TYPE_CHECKING:
    from transitions import Machine

Condition = Callable[[Table], bool]

_BEFORE_PLAY = "Start"
_TRIGGER = "phase_done"


class Edge(NamedTuple):
    """It is taken if all of `when` hold and none of `unless` does. Logs know it by its `name`.

    An edge with no `source` leads into the first phase. `announces` gives an event to log on the way.
    """

    source: Phase | None
    target: Phase
    name: str
    when: Sequence[Condition] = ()
    unless: Sequence[Condition] = ()
    announces: Callable[[Table], PlayEvent] | None = None


@dataclass
class _Token:
    """What the Machine moves. Each call has its own, so that games share the Machine and `decide` stays pure."""

    state: str
    table: Table
    taken: Edge | None = None


class Graph:
    """`layout` says where each phase stands in the picture of the graph, row by row."""

    def __init__(self, *edges: Edge, layout: Sequence[Sequence[Phase | None]]) -> None:
        self.edges = edges
        self.layout = layout
        self.phases: tuple[Phase, ...] = tuple(dict.fromkeys(edge.target for edge in edges))

    def follow(self, source: Phase | None, table: Table) -> Edge:
        """The edge by which play leaves a phase that has done its work."""
        token = _Token(source or _BEFORE_PLAY, table)
        self.machine.events[_TRIGGER].trigger(token)
        if token.taken is None:
            raise LookupError(f"no edge out of {token.state} holds")
        return token.taken

    @cached
    def machine(self) -> "Machine":
        from transitions import Machine  # only here, as reading a log needs no Machine

        states = [_BEFORE_PLAY, *self.phases]
        machine = Machine(model=None, states=states, initial=_BEFORE_PLAY, auto_transitions=False, send_event=True)
        for edge in self.edges:
            machine.add_transition(
                _TRIGGER,
                edge.source or _BEFORE_PLAY,
                edge.target,
                conditions=[_on_the_table(condition) for condition in edge.when],
                unless=[_on_the_table(condition) for condition in edge.unless],
                after=_noting(edge),
            )
        return machine

    def mermaid(self) -> str:
        """The graph as a Mermaid diagram, with each edge's name and conditions on its arrow."""
        lines = ["stateDiagram-v2"]
        for edge in self.edges:
            conditions = [_in_words(condition) for condition in edge.when]
            conditions += [f"not {_in_words(condition)}" for condition in edge.unless]
            guard = f" [{', '.join(conditions)}]" if conditions else ""
            lines.append(f"  {edge.source or '[*]'} --> {edge.target}: {edge.name}{guard}")
        return "\n".join(lines)


def _on_the_table(condition: Condition) -> Callable[[Any], bool]:
    return lambda event: condition(event.model.table)


def _noting(edge: Edge) -> Callable[[Any], None]:
    def note(event: Any) -> None:
        event.model.taken = edge

    return note


def _in_words(condition: Condition) -> str:
    return condition.__name__.replace("_", " ")
