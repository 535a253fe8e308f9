"""`parlour firmware`, with the real mpremote and the real MicroPython."""

import errno
import shutil
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import pi_app
from pi_app.cli import firmware as command
from pi_app.cli import main
from pi_app.config.kits import kit_defaults
from pi_app.devices.drivers.ports import open_port
from pi_app.devices.drivers.usb.ports import SystemPodPorts
from pi_app.devices.drivers.usb.probe import probe
from pi_app.setup import firmware, picos
from pi_app.setup.firmware import firmware_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs ptys and Linux's /sys")
SOURCE = Path(__file__).parents[2] / "firmware"


def source(kind):
    return {path.name: path.read_bytes() for path in (SOURCE / kind).glob("*.py")}


def programs(pico):
    return {name: data for name, data in pico.files().items() if name.endswith(".py")}


def add_usb_device(root, name, product):
    (usb := root / "sys/bus/usb/devices" / name).mkdir(parents=True)
    (usb / "idVendor").write_text("2e8a\n")
    (usb / "idProduct").write_text(f"{product}\n")
    return usb


@pytest.fixture
def plug(tmp_path, monkeypatch):
    """Returns a function that plugs another Pico into this machine."""
    from tests.setup.pico import Pico

    monkeypatch.setattr(command, "ROOT", tmp_path)
    (tmp_path / "dev").mkdir()

    def plug():
        name = f"ttyACM{len(list(tmp_path.glob('dev/*')))}"
        pico = stack.enter_context(closing(Pico(tmp_path / name)))
        (interface := add_usb_device(tmp_path, name, "0005") / "1.0").mkdir()
        (tty := tmp_path / "sys/class/tty" / name).mkdir(parents=True)
        (tty / "device").symlink_to(interface)
        (tmp_path / "dev" / name).symlink_to(pico.device)
        return pico

    with ExitStack() as stack:
        yield plug


@pytest.fixture
def refused(capsys):
    def refused(*words):
        assert main(["firmware", *words]) == 2
        return capsys.readouterr().err

    return refused


@pytest.mark.long
def test_a_new_pico_becomes_a_pod_and_loses_nothing_of_its_owner_s(plug, capsys):
    pico = plug()
    theirs = {"main.py": b"second", "main.py.before-parlour": b"first", "notes.txt": b"mine"}
    for name, data in theirs.items():
        (pico.flash / name).write_bytes(data)

    assert main(["firmware"]) == 0

    assert programs(pico) == source("pod")
    assert set(theirs.values()) <= set(pico.files().values())
    assert "main.py.before-parlour.before-parlour" in capsys.readouterr().out


@pytest.mark.long
def test_a_running_pod_of_an_older_release_is_upgraded(plug, tmp_path, monkeypatch):
    def greeting():
        ports = SystemPodPorts(kit_defaults("usb-pods"), tmp_path)
        heard = (probe(ports)[0] for _ in range(20))
        return next(found for found in heard if found.id)

    pico, older = plug(), source("pod")
    older["pod_protocol.py"] += b"VERSION -= 1\n"
    with monkeypatch.context() as patched:
        patched.setattr(firmware, "firmware_files", lambda _: older)
        assert main(["firmware"]) == 0
    before = greeting()
    assert before.kind == "older"

    assert main(["firmware"]) == 0

    assert (greeting().kind, greeting().id) == ("pod", before.id)
    assert programs(pico) == source("pod")


@pytest.mark.long
def test_all_are_upgraded_as_what_they_are_and_one_that_fails_stops_no_other(plug, capsys):
    stranger, pod, bridge = plug(), plug(), plug()
    (stranger.modules / "rp2.py").unlink()
    assert main(["firmware", "bridge", "--device", pod.device]) == 0
    pod.replug()
    assert main(["firmware", "POD", "--device", pod.device]) == 0
    pod.replug()
    (pod.flash / "screen.py").write_text("an older release")
    (pod.flash / "pod.id").write_text("its id")
    shutil.copy(SOURCE / "bridge/main.py", bridge.flash)  # by hand, with no list of files

    assert main(["firmware", "--all"]) == 1

    assert (programs(pod), programs(bridge)) == (source("pod"), source("bridge"))
    assert pod.files().keys() - source("pod").keys() == {"pod.id", "parlour.json"}
    assert stranger.files() == {}
    said = capsys.readouterr()
    assert "is no Pico" in said.err and "2 of 3" in said.out


@pytest.mark.long
def test_a_copy_that_is_cut_off_starts_nothing_and_can_be_done_again(plug, refused, monkeypatch):
    pico = plug()
    pico.cut_at = b"'link.py','wb'"
    (pico.flash / "main.py").write_text("an older release")
    (pico.flash / "parlour.json").write_text('{"kind": "bridge", "files": ["main.py"]}')
    with monkeypatch.context() as patched:
        patched.setattr(firmware, "PATIENCE", 5)
        assert "run this again" in refused()
    assert "main.py" not in pico.files()

    pico.replug()
    assert main(["firmware"]) == 0
    assert programs(pico) == source("bridge")
    assert not any("before" in name for name in pico.files())


def test_no_pico_a_blank_one_and_two_are_each_explained(plug, refused, tmp_path):
    assert "Try another cable" in refused()
    add_usb_device(tmp_path, "1-1", "0003")
    assert "The Pico has no MicroPython. Hold its BOOTSEL" in refused()
    both = plug(), plug()
    said = refused()
    assert "ttyACM0, " in said and "--all" in said
    assert [pico.files() for pico in both] == [{}, {}]


def test_a_pico_that_the_table_holds_is_left_alone(plug, refused):
    with closing(open_port(plug().device, 115200)):
        assert "sudo systemctl stop parlour" in refused()


def test_a_port_that_cannot_be_opened_is_explained(refused, tmp_path, monkeypatch):
    assert "No such file" in refused("--device", str(tmp_path / "gone"))
    (tmp_path / "file").write_text("mine")
    assert "no serial port" in refused("--device", str(tmp_path / "file"))

    def denied(*_):
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(picos, "open_port", denied)  # root may open anything
    assert "usermod -aG dialout" in refused("--device", "/dev/ttyACM0")


@pytest.mark.parametrize("place", ["firmware", "pi_app/firmware"])
def test_links_that_windows_made_into_files_are_followed(place, tmp_path, monkeypatch):
    for path in SOURCE.glob("*/*.py"):
        (copy := tmp_path / place / path.relative_to(SOURCE)).parent.mkdir(
            parents=True, exist_ok=True
        )
        copy.write_bytes(bytes(path.readlink()) if path.is_symlink() else path.read_bytes())
    (tmp_path / "pi_app").mkdir(exist_ok=True)
    (tmp_path / "pi_app/devices").symlink_to(SOURCE.parent / "pi_app/devices")
    monkeypatch.setattr(pi_app, "__file__", str(tmp_path / "pi_app/__init__.py"))
    assert [firmware_files(kind) for kind in firmware.KINDS] == [source("pod"), source("bridge")]
