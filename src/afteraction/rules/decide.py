"""`decide`: the events that a command gives rise to, or the rules that it breaks."""

from afteraction.geometry.base import place
from afteraction.model import commands as c
from afteraction.model.breach import Finding, Refused
from afteraction.model.errors import InputError
from afteraction.model.events import AnswerAssumed, BreachStood, PlayEvent, RulingMade, StatusSet, TeamPlaced
from afteraction.model.state import State
from afteraction.rules.mark_destroyed import barred_place
from afteraction.rules.names import checked
from afteraction.rules.outcome import Outcome, Unclear
from afteraction.rules.pending import alternative
from afteraction.rules.saves import barred_weapons
from afteraction.rules.steps import advance, step_for


def decide(state: State, command: c.Command) -> tuple[PlayEvent, ...]:
    """Pure. Raises `Refused` for a breach. Dice, `Auto` and history are the business of `Game`."""
    return tuple(judge(state, checked(state.scenario, command)).events)


def judge(state: State, command: c.Command, sealed: bool = False) -> Outcome:
    plain, outcome = c.unwrapped(command), Outcome(state)
    if isinstance(plain, c.Auto | c.HistoryCommand) or plain == c.Roll():
        raise InputError(f"`{plain.__struct_config__.tag}` must be submitted to a Game, which resolves it")
    try:
        if isinstance(plain, c.Place | c.SetStatus):
            _correct(outcome, plain, isinstance(command, c.Ruling))
        else:
            _answer(outcome, plain)
    except Unclear:
        raise refusal(state, plain, outcome.findings, rulable=False) from None
    if sealed and isinstance(plain, c.Roll) and not plain.drawn:
        outcome.breach("dice.sealed", "typed-dice")
    if isinstance(command, c.Assumed) and state.decision and not outcome.findings:
        outcome.events.insert(0, AnswerAssumed(state.decision.kind))
    outcome.events[:0] = permit(state, command, outcome.findings)
    advance(outcome)
    return outcome


def permit(state: State, command: c.Command, findings: list[Finding]) -> list[PlayEvent]:
    """The event that lets a command with these findings stand, if it needs one."""
    if isinstance(command, c.Ruling):
        return [RulingMade(command.by, command.reason, tuple(findings))]
    if findings and not isinstance(command, c.LetStand):
        raise refusal(state, c.unwrapped(command), findings, rulable=True)
    return [BreachStood(tuple(findings))] if findings else []


def refusal(state: State, command: c.Plain, findings: list[Finding], rulable: bool) -> Refused:
    instead = alternative(state, command, findings)
    return Refused(tuple(finding.breach(state.scenario.units, instead) for finding in findings), rulable)


def _answer(outcome: Outcome, command: c.Answer) -> None:
    decision = outcome.state.decision
    if decision is None:
        outcome.unclear("sequence", "ended")
    handler = step_for(decision).answers.get(type(command))
    if handler is None:
        move = str(command.__struct_config__.tag)
        outcome.breach("sequence", "out-of-turn", move=move, decision=decision.kind, side=decision.side)
        # These two are asked only if some answer is legal, so the argument is about why they were not.
        if isinstance(command, c.AntiTank):
            outcome.findings += barred_weapons(outcome.state, command)
        elif isinstance(command, c.Take):
            outcome.findings += barred_place(outcome.state, command)
        raise Unclear
    handler(outcome, command)


def _correct(outcome: Outcome, command: c.Place | c.SetStatus, ruled: bool) -> None:
    if not ruled:
        outcome.breach("sequence", "needs-ruling")
    team = outcome.state.team(command.team)
    if isinstance(command, c.Place):
        facing = team.facing if command.facing is None else command.facing
        outcome.emit(TeamPlaced(team.id, place(command.at, team.size, facing), facing, "table.correct"))
    else:
        outcome.emit(StatusSet(team.id, command.status, "table.correct"))
    if decision := outcome.state.decision:
        step_for(decision).open(outcome)
