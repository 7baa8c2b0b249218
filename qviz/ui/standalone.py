"""Pages that work offline, each in one file. web/scene.js has the shape of a scene."""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

from qviz.figures.panel import Data
from qviz.ui import scripts

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<body>
<main>{body}</main>
<script type="application/json" id="data">{data}</script>
<script type="module">{script}</script>
</html>
"""


def page(title: str, body: str, data: Any, kind: str, styles: Sequence[str] = ()) -> str:
    """`body` is HTML. web/KIND.js brings it to life from `data`, and web/KIND.css lays it out."""
    own = [*styles, "scene.css", f"{kind}.css"]
    return _PAGE.format(
        title=escape(title),
        style=scripts.live_style() + "".join(map(scripts.asset, own)),
        body=body,
        data=json.dumps(data).replace("<", "\\u003c"),  # so that no word can close the script
        script=scripts.script(f"{kind}.js"),
    )


def standalone_page(
    title: str, parts: Sequence[Data], values: Data, text: Sequence[str] = ()
) -> str:
    """One figure, which fits itself to a frame. `values` are its dials and options."""
    paragraphs = "".join(f"<p>{escape(each)}</p>" for each in text)
    body = f'<h1>{escape(title)}</h1><div class="excerpt">{paragraphs}</div>'
    return page(title, body, {"parts": parts, "values": values}, "standalone")


def iframe(title: str, **source: str) -> str:
    """The line that embeds a page, from its `src` or `srcdoc`.

    With data-grow the page sets the frame's height, if the browser lets it reach the frame.
    """
    written = "".join(f'{name}="{escape(value)}" ' for name, value in source.items())
    return (
        f'<iframe {written}title="{escape(title)}" width="100%" height="600" '
        'style="border:0" data-grow></iframe>'
    )


def without_python(dials: Data) -> Data:
    """The frame of dials, less λ and γ if the words are too frequent for the browser to follow."""
    if dials["data"]["core"]:
        return dials
    return dials | {"hidden": [*dials["hidden"], "needless-overlap", "needless-decoherence"]}
