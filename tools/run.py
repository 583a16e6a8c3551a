"""Run afteraction from a checkout: python3 tools/run.py demo"""

import subprocess
import sys

from environment import PYTHON, prepare

if __name__ == "__main__":
    prepare()
    try:
        sys.exit(subprocess.call([PYTHON, "-m", "afteraction", *sys.argv[1:]]))
    except KeyboardInterrupt:
        sys.exit(130)
