"""Workers on other machines, by way of a Dask cluster. It needs the extra `dask`."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib.metadata import version

from afteraction.model.errors import InputError, quoted
from afteraction.model.language import say

CONNECT_SECONDS = 10


@contextmanager
def cluster_pool(address: str) -> Iterator[Executor]:
    """Dask gives the work of a worker that is lost to another, and the same work gives the same figures."""
    try:
        from distributed import Client, KilledWorker
    except ModuleNotFoundError:
        raise InputError(say('a cluster needs the extra `dask`: in the checkout, run pip install ".[dask]"')) from None
    place = say("the cluster at {address}", address=quoted(address))
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(say("cannot reach {place}: {error}", place=place, error=quoted(error, 200)[1:-1])) from None
    with client:
        ours = version("afteraction")
        theirs = client.run(version, "afteraction", on_error="return")
        if not theirs:
            raise InputError(say("{place} has no workers", place=place))
        for worker, found in theirs.items():
            if found != ours:
                raise InputError(
                    say(
                        "{place}: every worker needs afteraction {ours}, and {worker} lacks it",
                        place=place,
                        ours=ours,
                        worker=quoted(worker),
                    )
                )
        try:
            yield client.get_executor(pure=False)
        except (CancelledError, KilledWorker):
            raise InputError(say("{place} was lost before the work was done", place=place)) from None
