"""What is shipped works away from the checkout."""

import os
import subprocess
import sys
import zipfile

import pytest

import afteraction
from tests.support import ROOT, run


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A wheel, built without the network and unpacked as an installer would."""
    folder = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def python(site, cwd, code, *arguments):
    """Runs `code` with the wheel's copy of the package, which comes before the checkout's."""
    check = f"import afteraction\nassert afteraction.__file__.startswith({str(site)!r})\n"
    environment = {**os.environ, "PYTHONPATH": str(site), "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-c", check + code, *arguments]
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout


def script(site, cwd, *arguments):
    code = (
        "from importlib.metadata import distributions\n"
        f"next(iter(distributions(path=[{str(site)!r}]))).entry_points['afteraction'].load()()"
    )
    return python(site, cwd, code, *arguments)


def test_the_demo_plays_from_the_wheel(site, tmp_path):
    assert "Rifles against a gun line" in script(site, tmp_path, "demo")


def test_a_new_scenario_from_the_wheel_can_be_played(site, tmp_path):
    script(site, tmp_path, "new", "mine.toml")
    assert afteraction.Game.start(afteraction.load_scenario(tmp_path / "mine.toml")).pending.kind == "charge"


def test_the_web_app_from_the_wheel_is_the_one_from_the_checkout(site, tmp_path):
    script(site, tmp_path, "site", "installed")
    assert run("site", tmp_path / "checkout").exit_code == 0
    # It lists the hash of every other file.
    installed, checkout = (tmp_path / name / "service-worker.js" for name in ("installed", "checkout"))
    assert installed.read_text() == checkout.read_text()


def test_the_wheel_is_typed_and_licensed(site):
    assert (site / "afteraction" / "py.typed").is_file()
    assert "MIT" in next(site.glob("*.dist-info/licenses/LICENSE")).read_text()


def test_every_public_name_imports_from_the_wheel(site, tmp_path):
    assert set(afteraction.__all__) <= set(python(site, tmp_path, "from afteraction import *\nprint(*dir())").split())
