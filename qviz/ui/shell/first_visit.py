"""Makes a first visit quick on a slow line.

Streamlit sends its scripts uncompressed, its fonts whole (1.3 MB), and a widget's script only once
the widget is on the page. Here each file is compressed once for all visitors, the fonts are cut
down, and the page asks at once for all that its first screen needs.
"""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from qviz.ui.shell import scripts
from qviz.workspace.migration import FORMER_PAGES
from qviz.workspace.sections import SECTIONS

_STREAMLIT = Path(st.__file__).with_name("static")
_FIRST_WIDGETS = ("BidiComponent", "Html", "Selectbox", "Button", "Checkbox", "FileUploader")
_OTHER_ALPHABETS = "U+100-151,U+154-390,U+3CA-1FFF"  # for these, the browser fetches the whole font
_SCRIPT = '<link rel="modulepreload" crossorigin href="./{}" {}>'
_FOR_EVER = "public, immutable, max-age=31536000"  # a file's name changes with its content
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".woff2": "font/woff2",
    ".html": "text/html",
}

_own: dict[str, bytes] = {}  # by path


def compressed_files(app: ASGIApp) -> ASGIApp:
    """Middleware that answers for the page, its scripts and its styles. Streamlit has the rest."""
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    files = [*_STREAMLIT.glob("static/js/*.js")]
    _own["index.html"] = _page().encode()
    paths = [*_own, *(file.relative_to(_STREAMLIT).as_posix() for file in files)]
    known = {f"{base}/{path}": path for path in paths}
    known |= {f"{base}/{page}": "index.html" for page in ("", *SECTIONS, *FORMER_PAGES)}

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not (path := known.get(scope["path"])):
            return await app(scope, receive, send)
        headers = {
            "Cache-Control": "no-cache" if path == "index.html" else _FOR_EVER,
            "Vary": "Accept-Encoding",
        }
        if "gzip" in Headers(scope=scope).get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = _compressed(path), "gzip"
        else:
            body = _content(path)
        await Response(body, 200, headers, _TYPES[Path(path).suffix])(scope, receive, send)

    return answer


@cache
def app_script() -> str:
    """The path of the script of all our components."""
    return _publish(scripts.app_module().encode(), ".js")


def _content(path: str) -> bytes:
    return _own.get(path) or (_STREAMLIT / path).read_bytes()


@cache
def _compressed(path: str) -> bytes:
    return gzip.compress(_content(path))


def _publish(content: bytes, suffix: str) -> str:
    path = f"static/qviz/{hashlib.sha256(content).hexdigest()[:16]}{suffix}"
    _own[path] = content
    return path


def _page() -> str:
    """Streamlit's page, with the smaller fonts and with links to what the first screen needs."""
    page = re.sub(r'<link\s+rel="preload"[^>]*>', "", _content("index.html").decode())  # a font
    [main], [css] = (re.findall(rf'static/{kind}/index[^"]+', page) for kind in ("js", "css"))
    style, later = _content(css).decode(), _SCRIPT.format(app_script(), "")
    for font in sorted(scripts.UI.glob("shell/fonts/*.woff2")):
        path = _publish(font.read_bytes(), font.suffix)
        [(face, start)] = re.findall(rf"((@font-face[^}}]*)\.\./media/{font.stem}[^}}]*)", style)
        style = style.replace(
            face, f"{start}../../{path})}}{face};unicode-range:{_OTHER_ALPHABETS}"
        )
        later += f'<link rel="preload" as="font" crossorigin href="./{path}">'
    links = [_SCRIPT.format(path, "") for path in _first_scripts()]
    # The line is idle while Streamlit's main script starts up, so the larger files wait for that.
    links.append(_SCRIPT.format(main, 'onload="this.after(this.nextSibling.content)"'))
    head = f"{''.join(links)}<template>{later}</template></head>"
    return page.replace(css, _publish(style.encode(), ".css")).replace("</head>", head)


def _first_scripts() -> list[str]:
    """The scripts of the first screen's widgets, and all that they import."""
    folder = _STREAMLIT / "static" / "js"
    names = [file.name for widget in _FIRST_WIDGETS for file in folder.glob(f"{widget}.*.js")]
    for name in names:
        imported = re.findall(r'(?:from|import)"\./([^"]+)"', (folder / name).read_text("utf-8"))
        names += [each for each in dict.fromkeys(imported) if each not in names]
    return [f"static/js/{name}" for name in names if not name.startswith("index.")]
