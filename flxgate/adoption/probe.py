"""The question that `init` puts to the hooks. They answer by failing, which stops the script before the team's part."""

import os

QUESTION = {"FLXGATE_PROBE": "1"}
ANSWER = "flxgate was reached. It checked nothing, because FLXGATE_PROBE is set."


def is_asked() -> bool:
    return QUESTION.items() <= os.environ.items()
