"""Pages that work offline, each in one file. scene.js has the shape of a scene."""

import base64
import itertools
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
    """`body` is HTML. KIND.js draws the figures in `data`, and KIND.css lays it out."""
    own = [*styles, "export/scene.css", f"export/{kind}.css"]
    return _PAGE.format(
        title=escape(title),
        style=scripts.live_style() + "".join(map(scripts.asset, own)),
        body=body,
        data=json.dumps(data).replace("<", "\\u003c"),  # so that no word can close the script
        script=scripts.script(f"export/{kind}.js"),
    )


def scene(parts: Sequence[Data], dials: Data | None = None) -> Data:
    """Frames and pictures, below their dials. `dials` is a frame that also has their `values`."""
    rows: list[Data] = []
    for figures, group in itertools.groupby(parts, lambda part: part.get("figures")):
        alike = list(group)  # the same figures for each of two words stand side by side
        rows += [{"parts": alike, "isRow": True}] if figures and len(alike) == 2 else alike
    if not dials:
        return {"parts": rows, "values": {"phases": [], "overlap": 0, "decoherence": 0}}
    # For a frequent word, only Python can follow λ and γ.
    if "overlap" in dials["data"].get("offered", ()) and not dials["data"]["isSmall"]:
        dials = dials | {"hidden": [*dials["hidden"], "needless-overlap", "needless-decoherence"]}
    frame = {key: value for key, value in dials.items() if key != "values"}
    return {"parts": [frame, *rows], "values": dials["values"]}


def pair_title(words: Sequence[str]) -> str:
    return "How alike are {} and {}?".format(*words)


def standalone_page(title: str, scene: Data, stills: Sequence[str]) -> str:
    """A page with one scene. Inside an iframe, it fits itself to the iframe's size."""
    return page(title, f"<h1>{escape(title)}</h1>{without_scripts(stills)}", scene, "standalone")


def without_scripts(stills: Sequence[str]) -> str:
    """Pictures that show until scene.js removes them.

    <noscript> would not do: it stays hidden where a security policy blocks the script.
    """
    instead = " This is a still picture of them." if stills else ""
    line = f"The live figures need scripts, which this page may not run.{instead}"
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
