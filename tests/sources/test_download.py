import socket
import threading

import pytest
from generated_trec import ARCHIVE, generate
from loopback import serving

from weakstrong.files import sha256
from weakstrong.sources import download
from weakstrong.sources.catalog import TREC_ARCHIVE, RawFile


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "PAUSES_SECONDS", (0, 0))
    with serving(generate(10).write(tmp_path / "served")) as server:
        (server.folder / "table.csv").write_bytes(b"a,b\n" * 10_000)
        server.table = RawFile("table.csv", "news", sha256(server.folder / "table.csv"))
        server.target = tmp_path / "raw"
        yield server


def fetch(server, *files, verify=True):
    urls = {raw: f"{server.url}/{raw.name}" for raw in files}
    return download.download_all(urls, server.target, verify)


@pytest.mark.parametrize(
    ("fault", "message", "attempts"),
    [
        (404, "answered 404 Not Found", 1),
        (503, "answered 503", 3),
        ("html", "an HTML page", 1),
        ("truncated", "broke off", 3),
        ("truncated without length", "its sha256 is", 1),
    ],
)
def test_a_failure_is_explained_and_leaves_nothing(server, fault, message, attempts):
    server.faults["table.csv"] = fault
    assert message in fetch(server, server.table)[server.table]
    assert server.requests["table.csv"] == attempts
    assert not list(server.target.iterdir())


@pytest.mark.parametrize("fault", ["silent", "stalled", "dripping"])
def test_a_stalled_server_is_given_up(server, monkeypatch, fault):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.6)
    server.faults["table.csv"] = fault
    assert "stalled" in fetch(server, server.table)[server.table]
    assert not (server.target / "table.csv").exists()


def test_a_closed_port_is_explained(server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        urls = {server.table: f"http://127.0.0.1:{closed.getsockname()[1]}/table.csv"}
        failures = download.download_all(urls, server.target, True)
    assert failures == {server.table: "the host could not be reached"}


def test_a_passing_fault_is_retried_with_progress(server, capsys):
    server.faults["table.csv"] = [503, "truncated"]
    assert fetch(server, server.table) == {}
    assert sha256(server.target / "table.csv") == server.table.sha256
    assert "table.csv: 100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("fault", "message"), [("truncated without length", "truncated"), ("html", "HTML")]
)
def test_a_useless_archive_is_refused_even_without_verification(server, fault, message):
    server.faults[ARCHIVE] = fault
    assert message in fetch(server, TREC_ARCHIVE, verify=False)[TREC_ARCHIVE]
    assert not list(server.target.iterdir())


def test_files_are_fetched_side_by_side(server, monkeypatch):
    both = threading.Barrier(2, timeout=10)
    monkeypatch.setattr(download, "check", lambda *arguments: both.wait())
    assert fetch(server, server.table, TREC_ARCHIVE) == {}
