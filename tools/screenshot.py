"""Take the README's screenshot from a real server: .venv/bin/python -m tools.screenshot"""

import sys
import tempfile

from afteraction.log.disk import write_over
from tests.browser.chromium import PATH, chromium
from tests.server.running import Server
from tests.support import DEMO, ROOT


def main() -> None:
    if not PATH:
        sys.exit("chromium is not on PATH.")
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        assault = server.create(DEMO.read_text(encoding="utf-8"))
        assault.play("charge r1 pak\ncharge bazooka g2")
        page = browser.new_page(viewport={"width": 1366, "height": 940}, locale="en-GB", reduced_motion="reduce")
        page.goto(f"{server.url}/assaults/{assault.id}#token={assault.tokens['US']}")
        page.locator('[data-key="team/r2"]').click()
        page.locator(".ghost").first.wait_for()
        write_over(ROOT / "docs" / "images" / "table.png", page.screenshot())


if __name__ == "__main__":
    main()
