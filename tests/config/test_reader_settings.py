import pytest

from pi_app.app.settings import load_settings
from pi_app.errors import ParlourError


def test_only_a_reader_on_the_header_takes_pins(tmp_path):
    file = tmp_path / "parlour.toml"
    wiring = 'screens.reset_pin = 15\n[reader]\nkind = "PN532"\ndevice = "/dev/{}"'
    file.write_text(wiring.format("ttyUSB0"))
    assert load_settings(file).reader.kind == "pn532"
    file.write_text(wiring.format("serial0"))
    with pytest.raises(ParlourError, match=r"GPIO 15 is both .* the reader's UART"):
        load_settings(file)


def test_names_are_no_section_of_the_settings(tmp_path):
    file = tmp_path / "parlour.toml"
    file.write_text('names = "names.toml"')
    with pytest.raises(ParlourError, match=r"did you mean table\.names\?"):
        load_settings(file)
