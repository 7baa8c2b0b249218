"""Live figures as one HTML file that works offline."""

import json
from collections.abc import Sequence
from typing import Any

from qviz.ui import scripts

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>qviz</title>
<style>{style}</style>
<script type="application/json" id="data">{data}</script>
<body>
<script type="module">{script}</script>
</html>
"""


def standalone_page(
    title: str, frames: Sequence[dict[str, Any]], values: dict[str, Any], text: Sequence[str]
) -> str:
    """`frames` are as from `live.frame`, and `values` as from `live.values`."""
    data = json.dumps({"frames": frames, "values": values, "title": title, "text": text})
    return _PAGE.format(
        style=scripts.asset("standalone.css") + scripts.live_style(),
        data=data.replace("<", "\\u003c"),  # so that no word can close the script
        script=scripts.script("standalone.js"),
    )
