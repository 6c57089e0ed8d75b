"""The computer's list of devices is made up here. The ports are ptys, and are really opened."""

import errno
import os

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from skywave._radio.flashing import port_finder, usb_devices
from skywave._radio.flashing.port_finder import Cable, LikelyPort, choose_port, likely_ports
from skywave.errors import InputError, SkywaveError

CP210X, CH340, NATIVE, MODEM = 0x10C4, 0x1A86, 0x303A, 0x2C7C


@pytest.fixture(autouse=True)
def ports(monkeypatch):
    """Vendors by port."""
    vendors = {}

    def comports():
        for device, vendor in vendors.items():
            port = ListPortInfo(device, skip_link_detection=True)
            port.vid = vendor
            yield port

    monkeypatch.setattr("serial.tools.list_ports.comports", comports)
    return vendors


@pytest.fixture(autouse=True)
def usb(monkeypatch, tmp_path):
    (tmp_path / "usb/1-0.0").mkdir(parents=True)
    monkeypatch.setattr(port_finder, "attached_devices", lambda: usb_devices.ids_in_sysfs(tmp_path / "usb"))
    return tmp_path / "usb"


def test_the_one_board_is_chosen_among_other_ports(ports, pty):
    board = pty()
    ports.update({pty(): None, pty(): MODEM, board: CP210X})
    assert likely_ports() == [LikelyPort(board, "CP210x")]
    assert choose_port() == board


def test_two_boards_need_a_choice(ports, pty):
    ports.update({pty(): CH340, pty(): NATIVE})
    with pytest.raises(InputError, match=r"Several boards.*--port"):
        choose_port()


def test_nothing_on_usb_suggests_the_cable():
    with pytest.raises(SkywaveError, match="cable only charges") as failure:
        choose_port()
    assert "driver" not in failure.value.fix


@pytest.mark.parametrize(("system", "advice"), [("win32", "wch-ic.com"), ("linux", "brltty")])
def test_a_bridge_without_a_port_suggests_its_driver(usb, monkeypatch, system, advice):
    (usb / "1-2").mkdir()
    (usb / "1-2/idVendor").write_bytes(b"1a86\n")
    (usb / "1-2/idProduct").write_bytes(b"7523\n")
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", system)
        [found] = likely_ports()
    assert found.device is None and "CH340" in found.problem and advice in found.advice


def test_windows_and_macos_listings_are_read():
    pnputil = "Instanz-ID:  USB\\VID_10C4&PID_EA60\\0001\r\nStatus:  Problem\r\n"
    ioreg = '+-o Root\n  +-o USB Serial@1\n  {\n "idProduct" = 29987\n "idVendor" = 6790\n }'
    assert usb_devices.ids_in_pnputil(pnputil) == {(CP210X, 0xEA60)}
    assert usb_devices.ids_in_ioreg(ioreg) == {(CH340, 0x7523)}


@pytest.mark.parametrize("mode", [(), ("--update",)])
def test_a_busy_port_is_explained(flash, pty, mode):
    with serial.Serial(pty(), exclusive=True) as monitor:
        assert "in use by another program" in flash(monitor.port, *mode, status=1)


def test_a_forbidden_port_is_explained(ports, pty, monkeypatch):
    board, real_open = pty(), os.open
    ports[board] = CP210X

    def forbid(path, *rest, **options):  # File modes do not bind root, who may be running this.
        if path == board:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *rest, **options)

    monkeypatch.setattr(os, "open", forbid)
    with pytest.raises(SkywaveError, match=r"no permission.*dialout"):
        choose_port()


def test_native_usb_is_followed_to_its_new_name_and_never_to_another_board(ports, monkeypatch):
    monkeypatch.setattr(port_finder, "_LEAVING_SECONDS", 0)
    ports.update({"COM3": NATIVE, "COM7": NATIVE})
    cable = Cable("com7")
    ports["COM10"] = ports.pop("COM7")
    cable.follow_reset()
    assert cable.port == "COM10"
    del ports["COM10"]
    monkeypatch.setattr(port_finder, "_RETURN_SECONDS", 0.1)
    with pytest.raises(SkywaveError, match="did not come back"):
        cable.follow_reset()
