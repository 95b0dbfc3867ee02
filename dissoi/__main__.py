import sys
from pathlib import Path

from dissoi.cli.app import main

# -m puts the working folder first, where a user's own features.py would hide the library.
if Path(sys.path[0]) == Path.cwd() != Path(__file__).parents[1]:
    del sys.path[0]
main()
