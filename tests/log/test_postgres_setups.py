"""PostgreSQL as other people set it up: encodings, roles, isolation levels and a pooler."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from afteraction import Game, Sealed, Stale, StoreError, audit
from afteraction.log.archive import Card
from afteraction.log.postgres import Postgres
from tests.game.tables import FIGHT, OPENING, played
from tests.postgres import postgres
from tests.server.running import Server, until

# The cluster's default is `off`, so this refuses any write that the store has not made durable.
ONLY_DURABLE = """
CREATE FUNCTION durable() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN ASSERT current_setting('synchronous_commit') = '{}'; RETURN NULL; END $$;
CREATE CONSTRAINT TRIGGER durable AFTER INSERT OR UPDATE ON afteraction_assaults
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION durable();
"""


@pytest.fixture(scope="module")
def cluster():
    with postgres() as running:
        yield running


def sql(url, query):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(query)
        return cursor.fetchall() if cursor.description else None


def database(cluster, name, options=""):
    sql(cluster.url, f"CREATE DATABASE {name} TEMPLATE template0 {options}")
    return f"{cluster.url}&dbname={name}"


def check_whole_use(url):
    id = secrets.token_hex(6)
    with closing(Postgres(url)) as archive:
        played(OPENING, Sealed(), archive.new(Card(id, "Ж 🎲", {"table": "стол"}), {}))
        game = Game.open(archive.store(id))
        game.play("roll\n" + "note Ж 🎲\n" * 20 + "reveal")
        assert audit(game.log_bytes(), expect=game.history.head).dice.recomputed == 2
        assert archive.give_seats(id, {"a": "Красные"})
        assert archive.seats(id) == {"a": "Красные"}
        assert [(card.id, card.title) for card in archive.cards({"table": "стол"}, None, 1)] == [(id, "Ж 🎲")]
        assert archive.marks([id]) == {id: game.history.seq + 1}
        assert archive.store("нет") is None


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_in_another_encoding_keeps_any_text(cluster, encoding):
    check_whole_use(database(cluster, encoding.lower(), f"ENCODING '{encoding}'"))


def test_a_role_needs_no_create_once_the_tables_exist_and_is_told_what_it_lacks(cluster):
    url = database(cluster, "granted")
    sql(url, "CREATE ROLE player LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    with pytest.raises(StoreError, match="permission denied for schema"):
        Postgres(f"{url}&user=player")
    Postgres(url).close()
    with pytest.raises(StoreError, match="permission denied for table"):
        Postgres(f"{url}&user=player")
    sql(url, "GRANT SELECT, INSERT, UPDATE ON afteraction_assaults, afteraction_batches TO player")
    check_whole_use(f"{url}&user=player")


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_the_loser_of_a_race_is_stale_whatever_the_default_isolation(cluster, level):
    name = level.split()[0] + "_default"
    url = database(cluster, name)
    sql(url, f"ALTER DATABASE {name} SET default_transaction_isolation = '{level}'")
    waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
    with closing(Postgres(url)) as archive, ThreadPoolExecutor() as pool:
        played(log=archive.new(Card("raced", "", {}), {}))
        games = [Game.open(archive.store("raced")) for _ in range(2)]
        with psycopg.connect(url) as gate:
            gate.execute("SELECT FROM afteraction_assaults FOR UPDATE")
            notes = [pool.submit(game.note, "mine") for game in games]
            until(lambda: sql(url, waiting) == [(2,)])
        assert {type(note.exception()) for note in notes} == {type(None), Stale}


def test_through_a_pooler_every_write_is_durable_and_spectators_keep_up(cluster):
    direct = database(cluster, "pooled")
    with cluster.pooler("pooled") as url:
        Postgres(url).close()
        sql(direct, ONLY_DURABLE.format("on"))
        check_whole_use(url)
        with Server("--store", url) as server, closing(Postgres(url)) as archive:
            assault = server.create()
            with server.stream(assault.path) as stream:
                stream.through(assault.seq)
                game = Game.open(archive.store(assault.id))
                game.play(FIGHT)
                told = [message.data for message in stream.through(game.history.seq)]
            assert told == game.log_bytes().splitlines()[assault.seq + 1 :]


def test_a_stricter_durability_than_ours_is_left_as_it_is(cluster):
    url = database(cluster, "replicated")
    Postgres(url).close()
    sql(url, "ALTER DATABASE replicated SET synchronous_commit = remote_apply;" + ONLY_DURABLE.format("remote_apply"))
    check_whole_use(url)


def test_older_tables_gain_the_time_of_a_move_if_the_role_may_add_it_and_work_without_it_if_not(cluster):
    url = database(cluster, "untimed")
    with closing(Postgres(url)) as archive:
        played(log=archive.new(Card("old", "", {}), {}))
    sql(url, "ALTER TABLE afteraction_batches DROP COLUMN stored; CREATE ROLE clerk LOGIN")
    sql(url, "GRANT SELECT, INSERT, UPDATE ON afteraction_assaults, afteraction_batches TO clerk")
    with closing(Postgres(f"{url}&user=clerk")) as unable, closing(Postgres(url)) as owner:
        assert unable.last_moves(["old"]) == owner.last_moves(["old"]) == {}
        Game.open(unable.store("old")).note("now")
        assert abs(owner.last_moves(["old"])["old"] - time.time()) < 600
