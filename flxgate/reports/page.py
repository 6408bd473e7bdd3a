"""Renders a template as one self-contained page. Each page's template extends `frame.html`."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from flxgate.phrases import counted, printable

_TEMPLATES = Path(__file__).with_name("templates")


def render_page(template: str, *, scripts: Sequence[str] = (), **values: Any) -> str:
    """`scripts` are files beside the templates, which are joined into one. The browser will run no other."""
    names = ["frame.js", *scripts] if scripts else []
    code = "\n".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in names)
    return _environment().get_template(template).render(values, page_script=Markup(code), page_policy=_policy(code))


@cache
def _environment() -> jinja2.Environment:
    """It keeps the templates that it has compiled, which takes far longer than to fill them in."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(printable=printable, counted=counted, prose=_prose, wrappable=_wrappable)
    return environment


def _policy(code: str) -> str:
    """The Content-Security-Policy: nothing from the network, and no script but the one with this hash."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    return f"{policy}; script-src 'sha256-{digest}'" if code else policy


def _prose(text: str) -> Markup:
    """A message, with what it has in backticks set as code."""
    parts = printable(text).split("`")
    if len(parts) % 2 == 0:  # A lone backtick is part of a name.
        parts[-2:] = ["`".join(parts[-2:])]
    return Markup().join(Markup("<code>%s</code>") % part if n % 2 else part for n, part in enumerate(parts))


def _wrappable(path: str) -> Markup:
    """A path that a narrow screen breaks after a slash, rather than inside a name."""
    return Markup("/<wbr>").join(printable(path).split("/"))
