"""The live panel as one HTML file that works offline."""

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


def standalone_page(content: dict[str, Any], values: dict[str, Any], text: Sequence[str]) -> str:
    title = " and ".join(word["word"] for word in content["words"]) + ": turn the phases"
    data = json.dumps({"content": content, "values": values, "title": title, "text": text})
    return _PAGE.format(
        style=scripts.asset("standalone.css") + scripts.asset("live.css"),
        data=data.replace("<", "\\u003c"),  # so that no word can close the script
        script=scripts.script("standalone.js"),
    )
