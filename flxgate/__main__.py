"""`python -m flxgate`"""

import os
import sys

if __name__ == "__main__":
    # Without -P, Python looks for modules in the current folder first, so a repository's own `random.py` would run.
    # The folder stays only if flxgate itself came from it.
    if not sys.flags.safe_path and sys.path[0] != os.path.dirname(os.path.dirname(__file__)):
        del sys.path[0]

    from flxgate.cli.main import main

    raise SystemExit(main())
