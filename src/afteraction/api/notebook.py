"""The `Game` that the library hands out. It draws itself in a notebook, which `game` cannot do from below `drawing`."""

from afteraction.game import game
from afteraction.game.dice import Seeded
from afteraction.game.fork import forked_log
from afteraction.game.history import History
from afteraction.log.file import StrPath


class Game(game.Game):
    """Made by `start` or `open`. With a log file it holds the writer's lock until it is closed."""

    def _repr_svg_(self) -> str:
        """IPython wants an `svg` element that can be put in a page, so the file's XML declaration is left off."""
        from afteraction.drawing.svg import picture

        with self._lock:
            file = picture(self.history)
        return file[file.index("<svg") :]


def fork(history: History, at: int, *, dice: Seeded | None = None, log: StrPath | None = None) -> Game:
    """A game with the line of play that led to seq `at`, and dice of its own."""
    return Game(*forked_log(history, at, dice, log))
