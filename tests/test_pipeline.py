"""The download runs for real: once from conda-forge, and else from a channel on this machine."""

import asyncio
import hashlib
import io
import json
import os
import shutil
import socket
import subprocess
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import qviz
from qviz.cli import main
from qviz.corpus.parser import preload
from qviz.corpus.parsing import pipeline
from qviz.errors import QvizError

MODEL = pipeline.name_for("en")
FOLDER = f"{MODEL}-{pipeline.SERIES}"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("QVIZ_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(pipeline, "_is_package", lambda name: False)
    monkeypatch.setattr(pipeline, "_loaded", {})
    return tmp_path / "cache"


@pytest.fixture
def package(tmp_path, monkeypatch, cache):
    """The one archive of a local channel, which holds a stub of the model."""
    name, version = f"spacy-model-{MODEL}", f"{pipeline.SERIES}.0"
    path = tmp_path / "channel" / "noarch" / f"{name}-{version}-0.tar.bz2"
    path.parent.mkdir(parents=True)
    with tarfile.open(path, "w:bz2") as archive:
        member = tarfile.TarInfo(f"site-packages/{MODEL}/model/config.cfg")
        member.size = 4
        archive.addfile(member, io.BytesIO(b"stub"))
    record = {"name": name, "version": version, "build": "0", "build_number": 0, "depends": []}
    record |= {"subdir": "noarch", "sha256": hashlib.sha256(path.read_bytes()).hexdigest()}
    path.with_name("repodata.json").write_text(json.dumps({"packages": {path.name: record}}))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(pipeline, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        yield path
        server.shutdown()


def test_concurrent_installs_fetch_once_and_say_so(cache, package, capsys):
    assert not pipeline.is_installed()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: pipeline.install(), range(4)))
    assert pipeline.is_installed()
    assert os.listdir(cache) == [FOLDER]
    assert capsys.readouterr().err.count("Fetching") == 1


def test_install_works_inside_an_event_loop(package):
    async def notebook_cell():
        pipeline.install()

    with ThreadPoolExecutor(1) as pool:  # the main thread may be running Playwright's loop
        pool.submit(asyncio.run, notebook_cell()).result()
    assert pipeline.is_installed()


def test_another_process_may_finish_first(cache, package, monkeypatch):
    fetch = pipeline._fetch

    def overtaken(name, scratch):
        (cache / FOLDER).mkdir()
        (cache / FOLDER / "config.cfg").write_text("theirs")
        return fetch(name, scratch)

    monkeypatch.setattr(pipeline, "_fetch", overtaken)
    pipeline.install()
    assert (cache / FOLDER / "config.cfg").read_text() == "theirs"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda data: data[:50], "cut short"), (lambda data: data + b"altered", "checksum")],
)
def test_a_bad_download_leaves_nothing_and_can_be_retried(cache, package, spoil, cause):
    whole = package.read_bytes()
    package.write_bytes(spoil(whole))
    with pytest.raises(QvizError, match=cause):
        pipeline.install()
    assert os.listdir(cache) == []
    package.write_bytes(whole)
    pipeline.install()
    assert pipeline.is_installed()


def test_leftovers_are_cleared(cache, package):
    (cache / FOLDER / "vocab").mkdir(parents=True)
    killed = cache / f"{MODEL}-partial-x"
    killed.mkdir()
    os.utime(killed, (0, 0))
    pipeline.install()
    assert os.listdir(cache) == [FOLDER]
    assert pipeline.is_installed()


@pytest.mark.parametrize("silent", [False, True])
def test_offline_names_the_command(cache, monkeypatch, silent):
    monkeypatch.setattr(pipeline, "LOOKUP_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if silent:
            ours.listen()
        monkeypatch.setattr(pipeline, "CHANNEL", f"http://127.0.0.1:{ours.getsockname()[1]}/c")
        with pytest.raises(QvizError, match=r"internet.*spacy download en_core_web_sm"):
            pipeline.load()


def test_a_refusal_is_named(package):
    package.unlink()
    with pytest.raises(QvizError, match=r"refused it \(404 .*spacy download"):
        pipeline.install()


def test_a_proxy_is_named(package, monkeypatch):
    ours = pipeline.CHANNEL.removesuffix("/channel")  # it will not act as a proxy
    for name in ("NO_PROXY", "no_proxy", "https_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HTTPS_PROXY", ours)
    monkeypatch.setattr(pipeline, "CHANNEL", pipeline.CHANNEL.replace("http", "https"))
    with pytest.raises(QvizError, match="the proxy did not"):
        pipeline.install()


def test_a_certificate_is_named(cache, monkeypatch):
    async def refused(*_):
        raise RuntimeError("client error (Connect)\nCaused by: invalid peer certificate: Unknown")

    monkeypatch.setattr(pipeline, "_download", refused)
    with pytest.raises(QvizError, match="certificate is not trusted"):
        pipeline.install()


def test_the_real_first_download(cache, capsys):
    assert qviz.parse("Dogs bark.").graph.words == ["bark", "dog"]
    assert os.listdir(cache) == [FOLDER]
    assert "13 MB, licence MIT" in capsys.readouterr().err


def test_preloading_loads_what_is_installed_and_fetches_nothing(monkeypatch, request):
    pipeline.install()
    monkeypatch.setattr(pipeline, "_loaded", {})
    preload().join()
    assert list(pipeline._loaded) == [MODEL]
    cache = request.getfixturevalue("cache")
    preload().join()
    assert not pipeline._loaded
    assert not cache.exists()


def test_an_unwritable_cache_is_explained(cache):
    cache.write_text("a file, not a folder")
    with pytest.raises(QvizError, match="QVIZ_CACHE"):
        pipeline.install()


def test_a_damaged_model_is_explained(package):
    with pytest.raises(QvizError, match="damaged; run `qviz install-parser en`"):
        pipeline.load()


@pytest.mark.parametrize("name", ["parser/model", "tokenizer", "lemmatizer/lookups/lookups.bin"])
def test_the_command_replaces_a_truncated_parser(name, monkeypatch, request, capsys):
    whole = pipeline.load().path
    folder = request.getfixturevalue("cache") / FOLDER
    shutil.copytree(whole, folder)
    os.truncate(folder / name, 1000)

    def offline(name, scratch):
        raise QvizError("The server cannot be reached.")

    monkeypatch.setattr(pipeline, "_fetch", offline)
    assert main(["install-parser"]) == 1
    assert "installed" not in capsys.readouterr().out
    monkeypatch.setattr(pipeline, "_fetch", lambda _, to: shutil.copytree(whole, to / "new"))
    assert main(["install-parser"]) == 0
    assert (folder / name).read_bytes() == (whole / name).read_bytes()


def test_a_pipeline_must_exist_and_parse(tmp_path):
    import spacy

    with pytest.raises(QvizError, match="cannot be loaded"):
        pipeline.load("no_such_pipeline")
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(QvizError, match="no dependency parser"):
        pipeline.load(str(tmp_path))


def test_the_model_loads_once_and_without_entities():
    assert pipeline.load() is pipeline.load(MODEL)
    assert "ner" not in pipeline.load().component_names


def test_spacy_is_not_imported_until_needed():
    code = (
        "import sys; from qviz.corpus import parser, segment; from qviz.corpus.parsing import pipeline;"
        "pipeline.is_installed(); parser.check_lengths(segment.split_documents('a b')[0]);"
        "assert not {'spacy', 'rattler'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_guard_against_parsing_can_fail(request):
    qviz.parse("Dogs bark.")
    request.getfixturevalue("no_parser")
    with pytest.raises(AssertionError, match="without spaCy"):
        qviz.parse("Dogs bark.")
