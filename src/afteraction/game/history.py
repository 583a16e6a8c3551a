"""A log, folded into a tree of states. No rule is run here, so a log replays whatever the rules become."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from afteraction.log.entry import Batch, Entry
from afteraction.log.file import StrPath, read_lines
from afteraction.log.reader import Reader, split_lines
from afteraction.model import events as e
from afteraction.model.errors import InputError, LogDamaged
from afteraction.model.evolve import FOLDS, evolve
from afteraction.model.language import say
from afteraction.model.phases import Phase
from afteraction.model.scenario import Scenario
from afteraction.model.soundness import check_scenario
from afteraction.model.state import State, initial

_JUMPS = (e.Undone, e.Redone, e.Switched)
_PERMITS = (e.RulingMade, e.BreachStood)
_ASIDES = frozenset({*_JUMPS, e.Proposed, e.Noted, e.PhraseAdded, e.SeedRevealed})


class Moment(NamedTuple):
    """One event, and the state just after it. `end` marks the last of a batch."""

    assault: str
    seq: int
    event: e.Event
    state: State
    end: bool

    def __repr__(self) -> str:
        return f"{self.seq}: {self.event!r}"


class Branch(NamedTuple):
    """A line of play that ends at `tip`, and leaves the current line after `fork`. `current` if play is on it."""

    tip: int
    fork: int
    current: bool
    state: State


class Node:
    """The end of one batch of play. `dice` is the seq of the latest roll on the way here, or -1."""

    __slots__ = ("batch", "depth", "dice", "onward", "parent", "seq", "state")

    def __init__(self, batch: Batch, parent: "Node | None", state: State) -> None:
        self.batch, self.parent, self.state, self.seq = batch, parent, state, batch.entries[-1].seq
        self.depth: int = parent.depth + 1 if parent else 0
        self.dice: int = parent.dice if parent else -1
        self.onward = 0  # the seq that a redo leads to; a node here would make cycles for the garbage collector
        if not parent or state.rolled is not parent.state.rolled or state.round != parent.state.round:
            for entry in batch.entries:
                if type(entry.event) is e.DiceRolled:
                    self.dice = entry.seq

    def back(self) -> Iterator["Node"]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def meets(self, other: "Node") -> "Node":
        """The last node that two lines share."""
        one = self
        while one is not other:
            one, other = (one, other) if one.depth >= other.depth else (other, one)
            assert one.parent
            one = one.parent
        return one


class History:
    """Everything that a log says. `torn` counts the bytes of an unfinished batch that were left unread."""

    def __init__(self, opening: Batch, state: State | None = None) -> None:
        started = opening.entries[0].event
        assert isinstance(started, e.Started)
        self.started = started
        self.id = started.id or opening.head[:12]
        self.torn = 0
        self.batches: list[Batch] = []
        self._steps: list[tuple[Batch, Node | None, Node]] = []  # for each seq: its batch, and play before and after
        self._nodes: dict[int, Node] = {}
        self._keys: dict[tuple[str | None, str], Batch] = {}
        self._phrases: list[e.PhraseAdded] = []
        self._secret: str | None = None
        self._first_roll = -1
        try:
            check_scenario(started.scenario)
        except InputError as error:
            raise LogDamaged(0, say("its scenario is unsound: {error}", error=error)) from None
        self._node = Node(opening, None, state or _folded(initial(started.scenario), opening.entries[1:]))
        self._nodes[opening.seq] = self._node
        self._keep(opening, None)

    @property
    def scenario(self) -> Scenario:
        return self.started.scenario

    @property
    def state(self) -> State:
        return self._node.state

    @property
    def seq(self) -> int:
        """Of the last entry."""
        return len(self._steps) - 1

    @property
    def head(self) -> str:
        """The last hash: the receipt."""
        return self.batches[-1].head

    @property
    def line(self) -> list[Batch]:
        """The batches of the current line of play."""
        return [node.batch for node in self._node.back()][::-1]

    @property
    def phases(self) -> list[Phase]:
        """Those entered on the current line."""
        return [event.phase for batch in self.line for event in batch.events if isinstance(event, e.PhaseEntered)]

    def state_at(self, seq: int) -> State:
        """The state just after any event, on any branch."""
        batch, before, after = self._step(seq)
        if seq == batch.entries[-1].seq:
            return after.state
        entries = batch.entries[: seq - batch.first + 1]
        return _folded(before.state, entries) if before else _folded(initial(self.scenario), entries[1:])

    def moments(self, since: int = 0) -> Iterator[Moment]:
        """Every event from `since` on, in the order in which it was logged."""
        seq = max(since, 0)
        while seq < len(self._steps):
            batch = self._steps[seq][0]
            yield from self._moments_of(batch)[seq - batch.first :]
            seq = batch.seq + 1

    def branches(self) -> list[Branch]:
        """Oldest first. The current one is where redo would lead."""
        ahead = self._node
        while ahead.onward:
            ahead = self._nodes[ahead.onward]
        tips = [node for node in self._nodes.values() if not node.onward]
        return [Branch(tip.seq, tip.meets(ahead).seq, tip is ahead, tip.state) for tip in tips]

    def until(self, seq: int) -> "History":
        """The history as it was when the batch that holds `seq` had been logged."""
        last, earlier = self._step(seq)[0], History(self.batches[0])
        for batch in takewhile(lambda batch: batch.first <= last.first, self.batches[1:]):
            earlier._add(batch)
        return earlier

    def __repr__(self) -> str:
        return f"<History {self.id}: {self.seq + 1} events, now {self.state!r}>"

    def _moments_of(self, batch: Batch) -> list[Moment]:
        _, before, after = self._steps[batch.first]
        return self._unfold(batch, before.state if before else initial(self.scenario), after.state)

    def _foresee(self, batch: Batch) -> tuple[Moment, ...]:
        """The moments of a batch that has not been added."""
        last = batch.entries[-1].event
        return tuple(self._unfold(batch, self.state, self._nodes[last.to].state if isinstance(last, _JUMPS) else None))

    def _unfold(self, batch: Batch, state: State, last: State | None) -> list[Moment]:
        moments = []
        for entry in batch.entries:
            state = last if last and entry.end else evolve(state, entry.event)  # type: ignore[arg-type]
            moments.append(Moment(self.id, entry.seq, entry.event, state, entry.end))
        return moments

    def _step(self, seq: int) -> tuple[Batch, Node | None, Node]:
        if not 0 <= seq < len(self._steps):
            raise InputError(f"there is no seq {seq}; the log runs from 0 to {self.seq}")
        return self._steps[seq]

    def _end(self, seq: int) -> Node:
        """Where play stood after the batch that ends at `seq`."""
        batch, _, after = self._step(seq)
        if seq != batch.seq:
            before = f"{batch.first - 1} for the table before that move, or " if batch.first else ""
            raise InputError(f"seq {seq} is in the middle of a batch; use {before}{batch.seq} for the table after it")
        return after

    def _add(self, batch: Batch, state: State | None = None) -> None:
        """`state` spares folding the batch, where the caller has just done so."""
        before, last = self._node, batch.entries[-1].event
        if type(last) not in _ASIDES:
            node = self._node = Node(batch, before, state or _folded(before.state, batch.entries))
            self._nodes[node.seq], before.onward = node, node.seq
            if self._first_roll < 0:
                self._first_roll = node.dice
        elif len(batch.entries) > 1 and any(type(entry.event) not in _PERMITS for entry in batch.entries[:-1]):
            raise LogDamaged(batch.first, say("one batch holds both play and a change of history"))
        elif isinstance(last, _JUMPS):
            if last.to not in self._nodes:
                raise LogDamaged(batch.seq, say("it leads to seq {seq}, which ends no batch of play", seq=last.to))
            node = self._node = self._nodes[last.to]
            shared = before.meets(node)
            while node is not shared and node.parent:
                node.parent.onward, node = node.seq, node.parent
        elif isinstance(last, e.PhraseAdded):
            self._phrases.append(last)
        elif isinstance(last, e.SeedRevealed):
            self._secret = last.secret
        self._keep(batch, before)

    def _keep(self, batch: Batch, before: Node | None) -> None:
        self.batches.append(batch)
        self._steps += [(batch, before, self._node)] * len(batch.entries)
        if key := batch.entries[0].key:
            self._keys[batch.entries[0].by, key] = batch


def _folded(state: State, entries: Iterable[Entry]) -> State:
    try:
        for entry in entries:
            state = FOLDS[type(event := entry.event)](state, event)
    except (LookupError, ValueError):
        raise LogDamaged(entry.seq, say("its event does not fit the assault so far")) from None
    return state


def first_of(reader: Reader, batches: Iterator[Batch]) -> Batch:
    if (opening := next(batches, None)) is None:
        raise (
            LogDamaged(0, say("the log is cut short before play began"))
            if reader.torn
            else InputError("the log is empty")
        )
    return opening


def rebuild(reader: Reader, lines: Iterable[bytes], check: Callable[[History, Batch], None] | None = None) -> History:
    """`check` is given each batch with the history before it, or the opening with its own."""
    batches = reader.batches(lines)
    history = History(opening := first_of(reader, batches))
    if check:
        check(history, opening)
    for batch in batches:
        if check:
            check(history, batch)
        history._add(batch)
    history.torn = reader.torn
    return history


def replay(log: StrPath | bytes) -> History:
    """Check a log's chain and fold it. This takes no lock, so a game in progress can be read too."""
    if isinstance(log, bytes):
        return rebuild(Reader(), split_lines(log))
    try:
        return rebuild(Reader(), read_lines(log))
    except InputError as error:
        raise error.in_file(log) from None
