import stat

from skywave._radio.transport.keys import new_key, store_key
from skywave._studio.links import links_for
from skywave._support.files import write_atomically


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_only_secrets_are_kept_from_other_users(tmp_path):
    (tmp_path / "plain").write_bytes(b"")
    write_atomically(tmp_path / "shared", b"x")
    write_atomically(tmp_path / "key", b"x", secret=True)
    assert (mode(tmp_path / "shared"), mode(tmp_path / "key")) == (mode(tmp_path / "plain"), 0o600)


def test_pairing_keys_and_studio_links_are_such_secrets(home, tmp_path):
    store_key("kitchen", new_key())
    links_for(tmp_path)
    assert [mode(path) for path in home.rglob("*.json")] == [0o600, 0o600]
