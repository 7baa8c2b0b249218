"""Pages that work offline, each in one file. scene.js has the shape of a scene."""

import base64
import json
from collections.abc import Sequence
from html import escape
from typing import Any

from qviz.ui.drawing.panel import Data
from qviz.ui.shell import scripts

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
    """`body` is HTML. KIND.js brings it to life from `data`, and KIND.css lays it out."""
    own = [*styles, "export/scene.css", f"export/{kind}.css"]
    return _PAGE.format(
        title=escape(title),
        style=scripts.live_style() + "".join(map(scripts.asset, own)),
        body=body,
        data=json.dumps(data).replace("<", "\\u003c"),  # so that no word can close the script
        script=scripts.script(f"export/{kind}.js"),
    )


def standalone_page(
    title: str,
    parts: Sequence[Data],
    values: Data,
    stills: Sequence[str] = (),
    text: Sequence[str] = (),
) -> str:
    """One figure, which fits itself to a frame. `values` are its dials and options."""
    paragraphs = "".join(f"<p>{escape(each)}</p>" for each in text)
    body = (
        f'<h1>{escape(title)}</h1><div class="excerpt">{paragraphs}</div>{without_scripts(stills)}'
    )
    return page(title, body, {"parts": parts, "values": values}, "standalone")


def without_scripts(stills: Sequence[str]) -> str:
    """SVG that stands until scene.js removes it. <noscript> would miss a blocking policy."""
    line = "This page may not run scripts, so this is a still picture; with them it is live."
    return f'<div class="without-scripts"><p>{line}</p>{"".join(stills)}</div>'


def in_notebook(title: str, html: str, stills: Sequence[str]) -> str:
    """A notebook that is not trusted drops frames, styles and SVG, and so shows only the images."""
    images = ""
    for still in stills:
        on_white = still.replace("<svg", '<svg style="background:#fff;font-family:sans-serif"', 1)
        data = base64.b64encode(on_white.encode()).decode()
        images += f'<img alt="{escape(title)}" src="data:image/svg+xml;base64,{data}"> '
    line = "This is a still picture. Trust the notebook, or run the cell again, for the live one."
    return (
        f'{iframe(title, srcdoc=html)}<div class="qviz-still"><p>{line}</p>{images}</div>'
        "<style>iframe + .qviz-still { display: none }</style>"
    )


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
    """The frame of dials for a page with no server: λ and γ are hidden if they would need one."""
    if dials["data"]["core"] or dials.get("fields"):  # a page's own dials need no model
        return dials
    return dials | {"hidden": [*dials["hidden"], "needless-overlap", "needless-decoherence"]}
