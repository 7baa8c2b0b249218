"""Finds, fetches and loads the spaCy pipeline."""

from __future__ import annotations

import asyncio
import importlib.util
import os
import shutil
import sys
import tempfile
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from qviz.errors import QvizError

if TYPE_CHECKING:
    from spacy.language import Language

MODEL = "en_core_web_sm"
SERIES = "3.8"  # a model fits one minor version of spaCy: keep in step with requirements.txt
CHANNEL = "conda-forge"
LOOKUP_SECONDS = 20
DOWNLOAD_SECONDS = 600

_installing = threading.Lock()
_loading = threading.Lock()
_loaded: dict[str, Language] = {}


def is_installed() -> bool:
    """Whether the English model can be loaded without a download."""
    return _is_package() or (_folder() / "config.cfg").is_file()


def install() -> None:
    """Fetch the English model into the user's cache folder, unless it is there already."""
    with _installing:
        if is_installed():
            return
        folder = _folder()
        print(f"Fetching the English parser (13 MB, once) into {folder} ...", file=sys.stderr)
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            for leftover in folder.parent.glob(f"{MODEL}-partial-*"):  # of a killed process
                with suppress(OSError):
                    if time.time() - leftover.stat().st_mtime > 2 * DOWNLOAD_SECONDS:
                        shutil.rmtree(leftover)
            # Unpacked aside and then renamed, so the folder is either whole or absent.
            with tempfile.TemporaryDirectory(
                prefix=f"{MODEL}-partial-", dir=folder.parent, ignore_cleanup_errors=True
            ) as scratch:
                model = _fetch(Path(scratch))
                if folder.exists() and not is_installed():  # half deleted by a cache cleaner
                    shutil.rmtree(folder)
                model.rename(folder)
        except OSError as error:
            if not is_installed():  # else another process got there first
                raise QvizError(
                    f"The English parser cannot be saved in {folder.parent} ({error.strerror}); "
                    "set QVIZ_CACHE to a folder you can write to and run `qviz install-parser`."
                ) from error


def load(name: str | None = None) -> Language:
    """The English model, or the installed pipeline or folder called `name`; loaded only once."""
    name = name or MODEL
    if name not in _loaded:
        if name == MODEL:
            install()
        with _loading:
            if name not in _loaded:
                _loaded[name] = _read(name)
    return _loaded[name]


def _is_package() -> bool:
    return importlib.util.find_spec(MODEL) is not None


def _folder() -> Path:
    cache = os.environ.get("QVIZ_CACHE") or platformdirs.user_cache_dir("qviz")
    return Path(cache).expanduser() / f"{MODEL}-{SERIES}"


def _fetch(scratch: Path) -> Path:
    download: Future[None] = Future()

    def run() -> None:
        try:
            download.set_result(asyncio.run(_download(scratch)))
        except BaseException as error:
            download.set_exception(error)

    # The caller's thread may be running an event loop already. A daemon does not hold up Ctrl-C.
    threading.Thread(target=run, daemon=True).start()
    try:
        download.result()
        [config] = scratch.glob(f"package/site-packages/{MODEL}/*/config.cfg")
    except Exception as error:  # rattler's errors share no base class
        raise QvizError(
            "The English parser is not installed and could not be downloaded; "
            "connect to the internet and run `qviz install-parser`."
        ) from error
    return config.parent


async def _download(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    client = Client()
    query = Gateway(cache_dir=scratch / "index", client=client).query(
        [CHANNEL], ["noarch"], [f"spacy-model-{MODEL} {SERIES}.*"], recursive=False
    )
    found = await asyncio.wait_for(query, LOOKUP_SECONDS)
    newest = max((r for records in found for r in records), key=lambda r: r.version)
    unpack = download_and_extract(client, newest.url, scratch / "package", newest.sha256)
    sha256, _ = await asyncio.wait_for(unpack, DOWNLOAD_SECONDS)
    if sha256 != newest.sha256:  # rattler reports the hash, but does not insist on it
        raise ValueError("the archive does not match the channel's checksum")


def _read(name: str) -> Language:
    import spacy

    cached = name == MODEL and not _is_package()
    try:
        nlp = spacy.load(_folder() if cached else name, exclude=["ner", "senter"])
    except Exception as error:  # spaCy imports or reads whatever it is given
        raise QvizError(
            f"The English parser is damaged; delete {_folder()} and run `qviz install-parser`."
            if cached
            else f"The spaCy pipeline “{name}” cannot be loaded; install it, or give its folder."
        ) from error
    if not any("token.dep" in nlp.get_pipe_meta(pipe).assigns for pipe in nlp.pipe_names):
        raise QvizError(f"The spaCy pipeline “{name}” has no dependency parser; choose another.")
    # The tokeniser caches nothing inside a memory zone, so it meets the commonest words now.
    nlp.make_doc(" ".join(f"{w} {w.title()} {w}, {w}." for w in nlp.Defaults.stop_words))
    return nlp
