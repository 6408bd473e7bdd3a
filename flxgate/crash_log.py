"""Keeps what a bug report needs when flxgate itself fails."""

import platform
import sys
import traceback
from importlib import metadata

from platformdirs import user_log_path

from flxgate import __version__

_LIBRARIES = ("GitPython", "msgspec", "jsonschema", "usd-core")


def record_crash(error: BaseException) -> str:
    """Writes the traceback and the versions to a file, and says where they are."""
    installed = {item.name: item.version for item in metadata.distributions() if item.name in _LIBRARIES}
    lines = [
        f"flxgate {__version__}, Python {platform.python_version()}, {platform.platform()}",
        ", ".join(f"{name} {version}" for name, version in sorted(installed.items())),
        f"Arguments: {sys.argv[1:]}",
        "".join(traceback.format_exception(error)),
    ]
    try:
        log = user_log_path("flxgate", ensure_exists=True) / "crash.log"
        log.write_text("\n".join(lines), encoding="utf-8", errors="backslashreplace")
    except OSError:
        print("\n".join(lines), file=sys.stderr)
        return "the traceback above"
    return str(log)
