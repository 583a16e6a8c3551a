"""Following a growing file, an assault's link or a table's link."""

import asyncio
import json
from contextlib import aclosing

import pytest

from afteraction import LogDamaged, Seeded, replay, watch
from tests.game.tables import FIGHT, OPENING, played
from tests.server.running import PATIENCE
from tests.support import REPLAYS, finish, run


def following(source, work, **more):
    """Runs `work(take)`, where `await take(n)` gives the next n moments, or with no n all that are left."""

    async def follow():
        async def take(count=None):
            return (
                [moment async for moment in moments] if count is None else [await anext(moments) for _ in range(count)]
            )

        async with asyncio.timeout(PATIENCE), aclosing(watch(source, **more)) as moments:
            return await work(take)

    return asyncio.run(follow())


def test_a_growing_file_is_followed_to_the_end_of_the_assault(tmp_path):
    with played(OPENING, Seeded(1), tmp_path / "log.jsonl") as game:

        async def work(take):
            early = await take(game.history.seq + 1)
            finish(game)
            return early + await take()

        assert following(tmp_path / "log.jsonl", work) == list(game.history.moments())


def test_half_a_batch_is_not_told_until_the_rest_comes(tmp_path):
    log, begun, game = tmp_path / "log.jsonl", played(), played(FIGHT)
    log.write_bytes(game.log_bytes()[: len(begun.log_bytes()) + 150])

    async def work(take):
        early = await take(begun.history.seq + 1)
        log.write_bytes(game.log_bytes())
        return early + await take(game.history.seq - begun.history.seq)

    assert following(log, work) == list(game.history.moments())


def test_a_file_that_is_cut_short_is_damage(tmp_path):
    log, game = tmp_path / "log.jsonl", played(FIGHT)
    log.write_bytes(game.log_bytes())

    async def work(take):
        await take(game.history.seq + 1)
        log.write_bytes(played().log_bytes())
        await take(1)

    with pytest.raises(LogDamaged, match="cut short"):
        following(log, work)


def test_a_link_gives_the_same_moments_as_the_log_even_past_an_ending_that_was_undone(server):
    assault = server.create(seed="watched")
    assault.finish()
    assault.post("/undo", reason="once more")
    assault.post("/commands", command={"type": "note", "text": "a\u2028b\x85c\n"})

    async def work(take):
        early = await take(assault.seq + 1)
        assault.finish()
        return early + await take()

    moments = following(f"{server.url}/assaults/{assault.id}", work)
    assert moments == list(replay(assault.get("/log").content).moments())


def test_a_tables_link_goes_on_to_the_next_assault(server):
    first = server.create(table="watched", seed="1")
    first.finish()

    async def work(take):
        early = await take(first.seq + 1)
        second = server.create(table="watched")
        return early[-1], *await take(1), second

    ending, opening, second = following(f"{server.url}/tables/watched", work)
    assert (ending.assault, ending.state.phase, opening.assault, opening.seq) == (first.id, "Ended", second.id, 0)


@pytest.mark.parametrize(
    ("name", "written"),
    [("W 1/2", "W%201%2F2/overlay"), ("Стол 3/4", "Стол 3/4"), ("w?#%", "w%3F%23%25"), (".", "."), ("..", "-?name=..")],
)
def test_a_table_of_any_name_can_be_watched(server, name, written):
    assault = server.create(table=name)
    (opening,) = following(f"{server.url}/tables/{written}", lambda take: take(1))
    assert opening.assault == assault.id


def test_the_command_narrates_a_file_and_a_link_alike(server, folder):
    log = folder / "narrated.jsonl"
    log.write_bytes((REPLAYS / "house.jsonl").read_bytes())
    local, remote = run("watch", log), run("watch", f"{server.url}/assaults/narrated")
    assert (local.exit_code, remote.exit_code, remote.stdout) == (0, 0, local.stdout)
    assert local.stdout.splitlines()[:10] == run("replay", log).stdout.splitlines()[:10]
    lines = run("watch", log, "--json").stdout.splitlines()
    assert [json.loads(line)["seq"] for line in lines] == list(range(replay(log).seq + 1))


def test_a_damaged_log_exits_with_1_in_a_file_or_on_a_server(server, folder):
    log = folder / "forged.jsonl"
    log.write_bytes(played(FIGHT).log_bytes().replace(b'"face":6', b'"face":5'))
    local, remote = run("watch", log), run("watch", f"{server.url}/assaults/forged")
    assert (local.exit_code, remote.exit_code) == (1, 1)
    assert local.stderr.partition(": seq")[2] == remote.stderr.partition(": seq")[2] != ""


@pytest.mark.parametrize(("path", "cause"), [("/assaults/none#token=hush", "no assault"), ("/", "expected the link")])
def test_a_wrong_link_exits_with_2_and_does_not_show_its_token(server, path, cause):
    result = run("watch", server.url + path)
    assert (result.exit_code, cause in result.stderr, "hush" in result.output) == (2, True, False)


def test_a_missing_file_exits_with_2(tmp_path):
    assert run("watch", tmp_path / "none.jsonl").exit_code == 2
