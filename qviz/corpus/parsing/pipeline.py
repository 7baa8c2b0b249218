"""Finds, fetches and loads spaCy's pipelines."""

from __future__ import annotations

import asyncio
import importlib.util
import os
import re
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

from qviz.corpus.languages import NAMES, PIPELINES, UNKNOWN, code_of, name_of
from qviz.errors import QvizError

if TYPE_CHECKING:
    from spacy.language import Language

SERIES = "3.8"  # a pipeline fits one minor version of spaCy: keep in step with requirements.txt
CHANNEL = "conda-forge"
LOOKUP_SECONDS = 20
DOWNLOAD_SECONDS = 600

# What a failed download says, and what that means. The first match counts.
_FAILURES = {
    "certificate": "the server's certificate is not trusted; point SSL_CERT_FILE at your network's",
    "tunnel|proxy": "the proxy did not let it through; check HTTPS_PROXY",
    "checksum|hash": "it does not match its checksum; try again",
    r"status.*\(\d{3} ": "the server refused it ({status}); try again later",
    "no such package": "the channel does not list it; try again later",
    "timeouterror|timed out": "the server did not answer in time; check your internet connection",
    "connect|dns": "the server cannot be reached; connect to the internet",
    "no space|quota": "the disk is full; make room",
    "": "it arrived damaged or cut short; try again",
}
_FETCHED = {pipeline.name: language for language, pipeline in PIPELINES.items()}

_installing = threading.Lock()
_loading = threading.Lock()
_loaded: dict[str, Language] = {}


def name_for(language: str) -> str:
    """The name of a language's pipeline: one that qviz can fetch, or one that the user installed."""
    language = language if language == UNKNOWN else code_of(language)
    if language in PIPELINES:
        return PIPELINES[language].name
    if name := _own_package(language):
        return name
    raise QvizError(
        f"qviz has no parser for {name_of(language)}; install a spaCy pipeline for it, "
        "or give the text's parse as CoNLL-U."
    )


def is_installed(language: str = "en") -> bool:
    """Whether a language can be parsed without a download."""
    if language not in PIPELINES:
        return bool(_own_package(language))
    name = PIPELINES[language].name
    return _is_package(name) or (_folder(name) / "config.cfg").is_file()


def install(language: str = "en", *, replace: bool = False) -> None:
    """Fetch a language's pipeline into the user's cache folder, unless it is there already."""
    name = name_for(language)

    def is_done() -> bool:
        return is_installed(language) and not replace

    if is_done():  # without waiting for another language's download
        return
    with _installing:
        if is_done():
            return
        folder, parser = _folder(name), f"{NAMES[language]} parser"
        terms = PIPELINES[language].terms
        print(f"Fetching the {parser} ({terms}) into {folder} ...", file=sys.stderr)
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            for leftover in folder.parent.glob(f"{name}-partial-*"):  # of a killed process
                with suppress(OSError):
                    if time.time() - leftover.stat().st_mtime > 2 * DOWNLOAD_SECONDS:
                        shutil.rmtree(leftover)
            # Unpacked aside and then renamed, so the folder is either whole or absent.
            with tempfile.TemporaryDirectory(
                prefix=f"{name}-partial-", dir=folder.parent, ignore_cleanup_errors=True
            ) as scratch:
                unpacked = _fetch(name, Path(scratch))
                if folder.exists() and not is_done():  # damaged, or half deleted by a cleaner
                    shutil.rmtree(folder)
                unpacked.rename(folder)
        except OSError as error:
            if not is_done():  # else another process got there first
                raise QvizError(
                    f"The {parser} cannot be saved in {folder.parent} ({error.strerror}); set "
                    f"QVIZ_CACHE to a folder you can write to and run `qviz install-parser {language}`."
                ) from error


def install_and_check(language: str) -> None:
    """Install a language's pipeline and try to load it. A damaged copy of ours is replaced."""
    name = name_for(language)
    install(language)
    try:
        _read(name)
    except QvizError:
        if _is_package(name):
            raise
        install(language, replace=True)
        _read(name)


def fetch_if_ours(name: str) -> None:
    if name in _FETCHED:
        install(_FETCHED[name])


def load(name: str = PIPELINES["en"].name) -> Language:
    """One of our pipelines, or an installed one or a folder called `name`; loaded only once."""
    if name not in _loaded:
        fetch_if_ours(name)
        with _loading:
            if name not in _loaded:
                _loaded[name] = _read(name)
    return _loaded[name]


def _is_package(name: str) -> bool:
    return importlib.util.find_spec(name) is not None


def _own_package(language: str) -> str | None:
    names = (f"{language}_core_{g}_{size}" for g in ("news", "web") for size in ("sm", "md", "lg"))
    return next(filter(_is_package, names), None) if language in NAMES else None


def _folder(name: str) -> Path:
    cache = os.environ.get("QVIZ_CACHE") or platformdirs.user_cache_dir("qviz")
    return Path(os.path.expanduser(cache)) / f"{name}-{SERIES}"


def _fetch(name: str, scratch: Path) -> Path:
    download: Future[None] = Future()

    def run() -> None:
        try:
            download.set_result(asyncio.run(_download(name, scratch)))
        except BaseException as error:
            download.set_exception(error)

    # The caller's thread may be running an event loop already. A daemon does not hold up Ctrl-C.
    threading.Thread(target=run, daemon=True).start()
    try:
        download.result()
        [config] = scratch.glob(f"package/site-packages/{name}/*/config.cfg")
    except Exception as error:  # rattler's errors share no base class, and differ only in words
        said = re.sub(r"\w+://\S+", "", repr(error))
        cause = next(cause for sign, cause in _FAILURES.items() if re.search(sign, said, re.I))
        status = "".join(re.findall(r"\((\d{3} [\w ]+)\)", said)[:1])
        raise QvizError(
            f"The {NAMES[_FETCHED[name]]} parser could not be downloaded: "
            f"{cause.format(status=status)}, or install it by hand with "
            f"`python -m spacy download {name}`."
        ) from error
    return config.parent


async def _download(name: str, scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    client = Client()
    query = Gateway(cache_dir=scratch / "index", client=client).query(
        [CHANNEL], ["noarch"], [f"spacy-model-{name} {SERIES}.*"], recursive=False
    )
    found = [record for each in await asyncio.wait_for(query, LOOKUP_SECONDS) for record in each]
    if not found:
        raise LookupError("no such package")
    newest = max(found, key=lambda record: record.version)
    unpack = download_and_extract(client, newest.url, scratch / "package", newest.sha256)
    sha256, _ = await asyncio.wait_for(unpack, DOWNLOAD_SECONDS)
    if sha256 != newest.sha256:  # rattler reports the hash, but does not insist on it
        raise ValueError("wrong checksum")


def _read(name: str) -> Language:
    import spacy

    cached = name in _FETCHED and not _is_package(name)
    try:
        nlp = spacy.load(_folder(name) if cached else name, exclude=["ner", "senter"])
        nlp("A test.")  # some missing files show only now
    except Exception as error:  # spaCy imports or reads whatever it is given
        raise QvizError(
            f"The parser in {_folder(name)} is damaged; run "
            f"`qviz install-parser {_FETCHED[name]}` to fetch it again."
            if cached
            else f"The spaCy pipeline “{name}” cannot be loaded; install it, or give its folder."
        ) from error
    if not any("token.dep" in nlp.get_pipe_meta(pipe).assigns for pipe in nlp.pipe_names):
        raise QvizError(f"The spaCy pipeline “{name}” has no dependency parser; choose another.")
    # The tokeniser caches nothing inside a memory zone, so it meets the commonest words now.
    nlp.make_doc(" ".join(f"{w} {w.title()} {w}, {w}." for w in nlp.Defaults.stop_words))
    return nlp
