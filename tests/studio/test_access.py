import asyncio
import json
import signal
import socket

import pytest

from skywave._studio.gate import Gate, Policy
from skywave._studio.links import Links, folder_id, links_for
from skywave._studio.redaction import redact
from skywave._studio.server import policy_for, serve
from skywave.errors import InputError, SkywaveError
from tests.support.studio import RunningStudio, read_events

LINKS = Links(owner="o" * 20, guest="g" * 20)


@pytest.fixture
def guest(studio):
    with studio.client(studio.tokens[1]) as client:
        yield client


@pytest.mark.parametrize(
    ("host", "on_loopback", "when_shared"),
    [
        ("localhost:8740", True, True),
        ("127.0.0.1:8740", True, True),
        ("[::1]:8740", True, True),
        ("192.0.2.7:8740", False, True),
        ("elsewhere.example", False, False),
        ("localhost.elsewhere.example", False, False),
        ("[::1", False, False),
        ("", False, False),
    ],
)
def test_only_this_computers_names_are_known(host, on_loopback, when_shared):
    assert Policy(LINKS, "cookie").knows_host(host) == on_loopback
    assert Policy(LINKS, "cookie", shared=True).knows_host(host) == when_shared


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.example"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "radio.example", "Origin": "https://radio.example"}, 200),
    ],
)
def test_foreign_hosts_and_origins_are_refused_even_with_the_token(studio, headers, status):
    assert studio.owner.get("station", headers=headers).status_code == status


def test_a_shared_studio_needs_a_link_which_becomes_a_cookie(studio):
    with studio.client() as visitor:
        for address in (
            "station",
            "events",
            studio.url,
            f"{studio.url}/js/main.js",
            f"{studio.url}/?token=é",
        ):
            assert visitor.get(address).status_code == 401
        welcome = visitor.get(studio.link)
        assert (welcome.status_code, welcome.headers["location"]) == (303, "/")
        assert "HttpOnly" in welcome.headers["set-cookie"]
        assert visitor.get("station").json()["role"] == "owner"
        assert "script-src 'self'" in visitor.get(studio.url).headers["content-security-policy"]


def test_a_guest_listens_but_changes_nothing_and_sees_no_workings(studio, guest):
    hour = guest.get("station").json()["djs"][0]["start"]
    segment = f"djs/host/hours/{hour}/segments/0"
    assert guest.get(f"djs/host/hours/{hour}/sound.wav?slot=0").content.startswith(b"RIFF")
    assert guest.get(segment).json()["text"] == studio.get(segment)["text"]
    assert not {"brief", "rejections", "original"} & guest.get(segment).json().keys()
    for method, path in (
        ("DELETE", segment),
        ("POST", "djs/host/run"),
        ("POST", "shows"),
        ("POST", "radio/sync"),
    ):
        assert guest.request(method, path).status_code == 403
    for path in ("lore?query=spoons", "radio", "presets", "djs/host/messages", "shows/any/events?viewer=*"):
        assert guest.get(path).status_code == 403
    assert guest.get("djs/nobody/days/2027-01-04").text == "That is not available."


def test_a_guest_gets_no_reports_of_jobs(studio, guest):
    failed = studio.run_job("sync", "POST", "radio/sync", target="/dev/no-such-sk-never-in-a-browser")
    assert "/dev/no-such-[OPENAI_API_KEY]" in failed["result"]
    last = studio.get("activity")["id"]
    studio.send("POST", "djs/host/messages", text="Something new in the journal", at="2027-03-01T00:00")
    topics = set()
    for number, event in read_events(guest, "events"):
        topics.add(event["topic"])
        if number > last:
            break
    assert topics == {"journal"}
    assert guest.get("activity").json()["topics"] == {}


def test_on_loopback_no_link_is_needed_except_to_name_a_model_server(station):
    with RunningStudio(station.root) as studio, studio.client() as local:
        assert len(studio.tokens) == 1
        assert local.get(studio.url).status_code == 200
        assert local.post("djs/host/messages", json={"text": "Hello"}).status_code == 200
        for path, body in (("djs/host/run", {"hours": 1}), ("shows", {"preset": "story"})):
            refusal = local.post(path, json={**body, "api_base": studio.url})
            assert (refusal.status_code, refusal.text[:14]) == (400, "Only the owner")
        assert studio.stop(signal.SIGINT) == 130


@pytest.mark.parametrize(("address", "role"), [("127.0.0.1", "local"), ("0.0.0.0", None)])
def test_any_address_but_loopback_needs_a_link(recorded, address, role):
    with socket.socket() as bound:
        bound.bind((address, 0))
        assert policy_for(recorded, bound, address, (), renew=False).role_of("") == role


def test_a_port_in_use_and_a_second_studio_are_explained(studio, shared_station):
    with pytest.raises(InputError, match="--port"):
        serve(shared_station, print, port=studio.port)
    with pytest.raises(SkywaveError, match="already open"):
        serve(shared_station, print, port=0)


def test_links_last_until_renewed_and_a_newer_file_is_refused(tmp_path, home):
    first = links_for(tmp_path)
    assert links_for(tmp_path) == first
    assert not {first.owner, first.guest} & set(links_for(tmp_path, renew=True).model_dump().values())
    (home / "studio" / f"{folder_id(tmp_path)}.json").write_text(json.dumps({"format": 2}), encoding="utf-8")
    with pytest.raises(InputError, match="newer Skywave"):
        links_for(tmp_path)


def test_keys_and_passwords_are_taken_out_of_messages(monkeypatch):
    monkeypatch.setenv("SKYWAVE_KEY", "0123456789abcdef")
    assert redact("0123456789abcdef at http://me:pw@host/v1") == "[SKYWAVE_KEY] at http://host/v1"


def test_the_link_that_starts_a_browser_works_once():
    policy = Policy(LINKS, "cookie", shared=True)
    query = f"token={policy.new_ticket()}".encode()
    request = {
        "type": "http",
        "method": "GET",
        "path": "/",
        "query_string": query,
        "headers": [(b"host", b"localhost")],
    }
    sent = []

    async def send(message):
        sent.append(message)

    for _ in range(2):
        asyncio.run(Gate(None, policy)(request, None, send))
    assert [message["status"] for message in sent[::2]] == [303, 401]
    assert LINKS.owner.encode() in dict(sent[0]["headers"])[b"set-cookie"]
