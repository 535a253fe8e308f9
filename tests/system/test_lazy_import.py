import subprocess
import sys

import pytest

from pi_app.system.lazy_import import lazy_import


@pytest.fixture
def heavy(tmp_path, monkeypatch):
    (tmp_path / "heavy.py").write_text("weight = 9\ndef weigh(n, tare): return n * weight - tare")
    monkeypatch.syspath_prepend(tmp_path)
    yield "heavy"
    sys.modules.pop("heavy", None)


def test_the_module_is_imported_on_first_use(heavy):
    with lazy_import(heavy):
        stand_in = __import__(heavy)
    assert heavy not in sys.modules
    assert stand_in.weight == sys.modules[heavy].weight == 9


def test_a_use_within_the_block_leaves_the_real_module(heavy):
    with lazy_import(heavy):
        assert __import__(heavy).weight == 9
    assert vars(sys.modules[heavy])["weight"] == 9


def test_a_module_that_is_there_already_stays(heavy):
    real = __import__(heavy)
    with lazy_import(heavy):
        assert __import__(heavy) is real
    assert sys.modules[heavy] is real


def test_the_screens_do_without_cbor2_but_lumas_fonts_still_find_it():
    code = (
        "import sys, pi_app.devices.drivers.panels; assert 'cbor2' not in sys.modules; "
        "from luma.core import bitmap_font; assert bitmap_font.cbor2.dumps(1) == b'\\x01'"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_listed_function_is_imported_at_its_first_call(heavy):
    with lazy_import(heavy, "weigh"):
        from heavy import weigh
    assert heavy not in sys.modules
    assert weigh(2, tare=1) == 17


def test_the_pins_do_without_a_search_for_plug_ins_but_gpiozero_can_still_make_one():
    code = (
        "import sys, pi_app.devices.virtual.pins; assert 'importlib.metadata' not in sys.modules; "
        "from gpiozero.pins.mock import MockFactory, MockPWMPin; "
        "assert MockFactory(pin_class='mockpwmpin').pin_class is MockPWMPin"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_module_in_a_package_is_found_by_its_dotted_name():
    code = (
        "import sys; from pi_app.system.lazy_import import lazy_import\n"
        "with lazy_import('email.utils'): import email.utils\n"
        "assert 'email.utils' not in sys.modules; assert email.utils.unquote('<a>') == 'a'\n"
        "assert email.utils is sys.modules['email.utils']"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
