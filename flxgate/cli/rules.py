"""`flxgate rules`"""

import textwrap
from argparse import Namespace

from flxgate.cli.console import PASSED
from flxgate.rules import RULES


def run(options: Namespace) -> int:
    for name, rule in RULES.items():
        print(f"{name} ({rule.severity})")
        for label, text in (("Why", rule.why), ("Mend", rule.mend)):
            print(textwrap.fill(text, 100, initial_indent=f"  {label + ':':6}", subsequent_indent=" " * 8))
    return PASSED
