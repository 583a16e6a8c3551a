"""A PostgreSQL and a PgBouncer of the tests' own, in a temporary folder, reached only by sockets in that folder."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.server.running import PATIENCE, until

# Wiping the session after each transaction makes certain what a busy pooler does only now and then.
_POOLER = """
[databases]
{database} = host={folder} port=5432 user=tests
[pgbouncer]
unix_socket_dir = {folder}
listen_port = 6432
auth_type = any
pool_mode = transaction
server_reset_query_always = 1
"""


def _programs():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    if os.name == "nt" or not found[0]:
        pytest.skip("PostgreSQL's server is not installed (on Debian: apt-get install postgresql)")
    return Path(found[0]).resolve().parent


class Cluster:
    def __init__(self, programs, folder):
        self._programs, self._folder, self._process = programs, folder, None
        self._how = {"cwd": folder, "stdin": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            import pwd

            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._how |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        self.url = f"postgresql:///postgres?user=tests&port=5432&host={quote(str(folder))}"
        options = ["--auth=trust", "--username=tests", "--no-sync", "--no-locale", "--encoding=UTF8"]
        made = subprocess.run([programs / "initdb", *options, "data"], capture_output=True, text=True, **self._how)
        assert made.returncode == 0, made.stderr

    def start(self):
        # With synchronous_commit off, a crash loses commits unless the store asks for better.
        settings = ["listen_addresses=", "port=5432", f"unix_socket_directories={self._folder}"]
        settings += ["synchronous_commit=off", "fsync=off", "shared_buffers=16MB"]
        command = [self._programs / "postgres", "-D", "data", *(f"--{setting}" for setting in settings)]
        with (self._folder / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._how)
        until(lambda: self._ready(self._process, self.url))

    def _ready(self, process, url):
        assert process.poll() is None, (self._folder / "log").read_text()
        return subprocess.call([self._programs / "pg_isready", "--quiet", "--dbname", url]) == 0

    @contextmanager
    def pooler(self, database):
        """The address of a database through PgBouncer in transaction mode, or a skip."""
        program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        if not program:
            pytest.skip("PgBouncer is not installed (on Debian: apt-get install pgbouncer)")
        settings = self._folder / "pgbouncer.ini"
        settings.write_text(_POOLER.format(database=database, folder=self._folder))
        settings.chmod(0o644)
        url = f"{self.url}&port=6432&dbname={database}"
        with (self._folder / "log").open("ab") as log:
            process = subprocess.Popen([program, settings], stdout=log, stderr=log, **self._how)
        try:
            until(lambda: self._ready(process, url))
            yield url
        finally:
            process.kill()
            process.wait(PATIENCE)

    def crash(self):
        """An immediate shutdown: the next start recovers from the write-ahead log."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait(PATIENCE)


@contextmanager
def postgres():
    """A running `Cluster`, or a skip."""
    programs = _programs()
    # Not pytest's folder, which another user cannot enter, and whose path may be too long for a socket.
    with tempfile.TemporaryDirectory(prefix="pg") as folder:
        cluster = Cluster(programs, Path(folder))
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.crash()
