"""The sentences for the breaches that the shared checks find. Logs store the keys, and the names of the facts."""

from afteraction.model.language import mark

SHARED_REASONS = {
    "gone": mark("{team} is no longer in play."),
    "moved": mark("{team} has already moved."),
    "too-far": mark("{team} would move {length}, and the limit is {limit}."),
    "on-base": mark("{team} would end {depth} onto {other}."),
    "on-wall": mark("{team} would end {depth} onto a wall."),
    "through-team": mark("{team} would pass through {other}."),
    "through-terrain": mark("{team} would enter ground that is closed to it."),
    "blank-wall": mark("{team} would pass through the wall of a building, away from its openings."),
    "impossible-count": mark("Dice due: {due}. From {least} to {most} of them can succeed."),
    "dice": mark("Dice due: {due}, for {teams}. Given: {given}."),
    "no-die-due": mark("No such die is due for {team}. Dice are due for {teams}."),
    "impossible-result": mark("No face gives `{word}` for {team}."),
    "uneven": mark("Hits on {team}: {hits}. Hits on {other}, which could take one of them: {fewer}."),
    "disabled-first": mark("{team} is disabled, while {other}, which is working and in reach, has fewer hits."),
    "transport-first": mark("{team} is a Transport, while {other}, which is not and is in reach, has fewer hits."),
    "thick-armour": mark("{team} has Top armour {top}, while {other}, with {thinner} and in reach, has fewer hits."),
}
