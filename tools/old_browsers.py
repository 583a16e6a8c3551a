"""Check scripts and style sheets against the oldest supported browsers: python tools/old_browsers.py [FOLDER]"""

import sys
from pathlib import Path

from environment import ROOT
from lint_js import deno

if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "src/afteraction/web"
    paths = sorted([*folder.rglob("*.css"), *folder.rglob("*.js")])
    permissions = ["--allow-read", "--allow-env", "--allow-sys"]
    done = deno("run", "--quiet", *permissions, "tools/old_browsers.js", *map(str, paths))
    print(done.stdout, end="")
    sys.exit(done.returncode)
