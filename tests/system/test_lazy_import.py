import subprocess
import sys

import pytest

from pi_app.system.lazy_import import lazy_import


@pytest.fixture
def heavy(tmp_path, monkeypatch):
    (tmp_path / "heavy.py").write_text("weight = 9")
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
