"""The pages' cards show the printed cards' pictures."""

import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

from pi_app.games.cluedo.printing.arms import LOCAL_ARMS
from pi_app.games.cluedo.rules.cards import CARDS

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools/export_card_pictures.py"))


def test_the_pages_have_todays_picture_of_every_card():
    text = TOOL["TARGET"].read_text(encoding="utf-8")
    ids = [element.get("id") for element in ElementTree.fromstring(text).iterfind(".//*[@id]")]
    pictures = {f"card-{card}" for card in (*CARDS, *LOCAL_ARMS.values())}

    assert text == TOOL["sprite"](), "run tools/export_card_pictures.py"
    assert len(ids) == len(set(ids))
    assert set(ids) == pictures | set(re.findall('href="#(.+?)"', text))
