"""`parlour invite`: what it prints, its card, and its code at a running table."""

import errno
import re
import subprocess
import tempfile

import pdfplumber
import pytest
from PIL import Image

from pi_app.cli import invite, main
from pi_app.errors import ParlourError
from pi_app.system import hotspot, invite_code, paths
from pi_app.web import limits
from pi_app.web.auth import CODE_DIGITS, JoinCode
from pi_app.web.channel import Refusal
from tests.support.lan import Client, fetch, join, served_lan
from tests.support.tools import require

WIFI = hotspot.Hotspot("Chez; nous", "k7mq-x3tp-9fhw")


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    """An installed table with phones on, at 192.168.1.20."""
    for name in ("CONFIG", "HOTSPOT", "SERVICE_STATE", "SERVICE_UNIT"):
        monkeypatch.setattr(paths, name, tmp_path / name)
    paths.CONFIG.write_text("web.lan = true")
    paths.SERVICE_UNIT.touch()
    paths.SERVICE_STATE.mkdir()
    monkeypatch.setattr(invite, "home_address", lambda: "192.168.1.20")
    monkeypatch.setattr(invite, "own_names", lambda: ("table", "table.local"))
    return paths.SERVICE_STATE


@pytest.fixture
def run(capsys):
    def run(*options, code=0):
        assert main(["invite", *map(str, options)]) == code
        return "".join(capsys.readouterr())

    return run


def code_in(said):
    return re.search(r"The code is ([\d ]+)\.", said)[1]


def scan(image, tmp_path):
    image.save(tmp_path / "scan.png")
    command = [require("zbarimg"), "--quiet", "--raw", "--nodbus", tmp_path / "scan.png"]
    return set(subprocess.run(command, capture_output=True, text=True).stdout.splitlines())


def test_the_terminal_shows_the_address_the_code_and_a_qr_code_of_both(run, tmp_path):
    said = run()

    lines = [line for line in said.splitlines() if "█" in line]
    rows = [[255 * (c in lit) for c in line] for line in lines for lit in ("█▀", "█▄")]
    image = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(b for row in rows for b in row))
    scanned = scan(image.resize((image.width * 6, image.height * 6), Image.NEAREST), tmp_path)
    assert scanned == {f"http://192.168.1.20:8606/phone#{code_in(said).replace(' ', '')}"}
    assert "open http://192.168.1.20:8606\n" in said
    assert run() == said


def test_a_running_table_takes_the_code_until_it_is_changed_and_after_a_restart(run, state):
    with served_lan(state_dir=state) as table:
        assert (state / paths.INVITE_CODE).stat().st_mode & 0o777 == 0o644
        old = code_in(run())
        token = join(table.url, old, 1)

        new = code_in(run("--new"))

        assert fetch(table.url, "/seats", {"code": old})[1]["refused"] == "code"
        assert fetch(table.url, "/seats", {"code": table.code})[0] == 200
        with Client(table.url, "/seat", token) as phone:
            assert "refused" not in phone.read()
    with served_lan(state_dir=state) as table:
        assert fetch(table.url, "/seats", {"code": new})[0] == 200


def test_a_year_of_guessing_the_lasting_code_is_harder_than_an_evening_of_the_other():
    def chance(hours, digits):
        return (limits.GUESSES.burst + limits.GUESSES.a_second * 3600 * hours) / 10**digits

    assert chance(24 * 365, invite_code.DIGITS) < chance(4, CODE_DIGITS)


def test_the_lasting_code_waits_like_the_other_once_the_guesses_are_used_up(state):
    codes = JoinCode(0, state)
    for _ in range(limits.GUESSES_EACH.burst):
        with pytest.raises(Refusal, match="not the code"):
            codes.admit("0", "phone", 0)

    with pytest.raises(Refusal, match="too many"):
        codes.admit(invite_code.read_code(state), "phone", 0)


@pytest.mark.parametrize("held", ["", "1234", "\0" * 11, "1" * 999])
def test_a_faulty_code_lets_nobody_in_and_is_named(run, state, held):
    (state / paths.INVITE_CODE).write_text(held)

    with pytest.raises(Refusal, match="not the code"):
        JoinCode(0, state).admit(held, "phone", 0)
    assert paths.INVITE_CODE in run(code=2)
    assert code_in(run("--new")) == code_in(run())


def test_a_user_who_may_not_write_reads_the_code_and_needs_sudo_only_to_change_it(
    run, state, monkeypatch
):
    def denied(**_):
        raise PermissionError(errno.EACCES, "Permission denied")

    JoinCode(0, state)
    monkeypatch.setattr(tempfile, "mkstemp", denied)
    before = run()

    assert "sudo" in run("--new", code=2)
    assert run() == before


@pytest.mark.parametrize(
    ("settings", "options", "words"),
    [
        ("", [], "Phones are off"),
        ("web = {lan = true, port = 0}", [], "--port N"),
        ("", ["--lan", "--card", "parlour.toml"], "must end in .pdf"),
    ],
)
def test_an_invitation_that_could_not_work_is_refused(run, state, settings, options, words):
    paths.CONFIG.write_text(settings)

    assert words in run(*options, code=2)
    assert not list(state.iterdir())


@pytest.mark.long
@pytest.mark.parametrize(
    ("language", "words"), [("en", "Password"), ("fr", "Mot de passe"), ("nl", "Wachtwoord")]
)
def test_the_card_leads_to_the_table_at_home_and_by_its_hotspot(run, tmp_path, language, words):
    paths.HOTSPOT.write_text(WIFI.as_toml())

    code = code_in(run("--card", tmp_path / "card.pdf", "--lang", language))

    with pdfplumber.open(tmp_path / "card.pdf") as card:
        text, image = card.pages[0].extract_text(), card.pages[0].to_image(110).original
    assert all(part in text for part in (code, words, WIFI.password, "192.168.1.20:8606"))
    assert scan(image, tmp_path) == {
        f"http://table.local:8606/phone#{code.replace(' ', '')}",
        r"WIFI:T:WPA;S:Chez\; nous;P:k7mq-x3tp-9fhw;;",
        f"http://10.42.86.1:8606/phone#{code.replace(' ', '')}",
    }


@pytest.mark.parametrize(("address", "shown"), [(hotspot.ADDRESS, True), ("192.168.1.20", False)])
def test_the_kiosk_names_the_hotspot_only_while_it_is_up(address, shown):
    paths.HOTSPOT.write_text(WIFI.as_toml())

    with served_lan(find_address=lambda: address) as table, Client(table.url, "/watch") as kiosk:
        wifi = kiosk.until(lambda parts: "invitation" in parts)["invitation"].get("wifi", {})

    assert (wifi.get("name"), wifi.get("password")) == (
        (WIFI.name, WIFI.password) if shown else (None, None)
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name = ", "not valid TOML"),
        ('password = "long enough"', "name must be 1 to 32"),
        ('name = "a\\n[ipv4]"\npassword = "long enough"', "name must be"),
        ('name = "a"\npassword = "short"', "password must be 8 to 63"),
        ('name = "a"\npassword = 12345678', "in quotes"),
    ],
)
def test_a_faulty_hotspot_file_is_named(text, words):
    paths.HOTSPOT.write_text(text)

    with pytest.raises(ParlourError, match=words):
        hotspot.read_hotspot(paths.HOTSPOT)
