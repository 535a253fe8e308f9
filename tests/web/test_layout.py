"""Every stage of both games, on every page, in each language, at each size, with long names.

Set PARLOUR_PICTURES to a folder to get a picture of each.
"""

import os
from pathlib import Path

import pytest

from pi_app.words import LANGUAGES
from tests.support.axe import assert_accessible
from tests.support.lan import served_lan
from tests.support.layout import FedPage, misfits
from tests.support.phone_stages import PHONE
from tests.support.table_stages import KIOSK, SIMULATOR

LAYOUTS = {"kiosk": KIOSK, "simulator": SIMULATOR, "phone": PHONE}
PICTURES = os.environ.get("PARLOUR_PICTURES")

# The artwork moves nothing, and its thousands of shapes would double the time of each resize and
# of axe. So each drawing is emptied, and keeps only its box.
PLAIN = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`#board > svg { visibility: hidden } body { background: #276247 }
    * { box-shadow: none !important }`);
  document.adoptedStyleSheets = [sheet];
  const empty = () => {
    for (const shape of document.querySelectorAll("#board > svg > *, defs > *, symbol > *"))
      shape.remove();
  };
  new MutationObserver(empty).observe(document.body, { childList: true, subtree: true });
  empty();
}"""

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def url():
    with served_lan(every_pod=True) as table:
        yield table.url


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", LAYOUTS)
def test_every_stage_fits_every_screen_and_is_accessible(browser, url, name, language):
    layout, faults = LAYOUTS[name], {}
    fed = FedPage(browser, url + layout.path.lstrip("/"), layout.socket, **layout.options)
    if PICTURES:
        Path(PICTURES).mkdir(parents=True, exist_ok=True)
    else:
        fed.page.evaluate(PLAIN)
    sizes = list(layout.sizes)
    for number, stage in enumerate(layout.stages(language)):
        page = fed.show(stage.parts, stage.names)
        if stage.before:
            stage.before(page)
        assert page.get_attribute("html", "lang") == language
        for width, height in sizes:
            fed.resize(width, height)
            if found := misfits(page, stage.main):
                faults[f"{stage.name} at {width}x{height}"] = found
            if PICTURES:
                picture = f"{name}-{language}-{stage.name}-{width}x{height}.png"
                page.screenshot(path=Path(PICTURES) / picture)
        # axe is slow and reads no language, so each stage gets it in one of them.
        if number % len(LANGUAGES) == list(LANGUAGES).index(language):
            assert_accessible(page)
        sizes.reverse()  # the next stage starts at this size
    fed.page.close()

    assert not faults, "\n".join(f"{where}: {'; '.join(found)}" for where, found in faults.items())
    assert fed.errors == []


BOX = "width: 60px; height: 20px; font-size: 16px; "


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (BOX + "overflow: hidden; text-overflow: ellipsis", "cut short"),
        (BOX + "overflow: hidden", "leaves #box"),
        (BOX + "background: silver", "leaves #box"),
        (BOX + "overflow-wrap: anywhere", "is broken"),
        ("font-size: 6px", "6.0 px high"),
        ("margin-top: 2000px", "#box is out of view"),
        ("position: relative; z-index: -1", "#box is under"),
    ],
)
def test_each_kind_of_misfit_is_found(browser, style, fault):
    page = browser.new_page()
    page.set_content("<p id='box'>Conservatory</p>")
    assert misfits(page, ["#box"]) == []

    page.set_content(f"<p id='box' style='{style}'>Conservatory</p>")

    assert fault in " ".join(misfits(page, ["#box"]))
    page.close()


def test_axe_can_fail(browser):
    page = browser.new_page()
    page.set_content("<button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)
    page.close()
