"""sound.js in Chromium. It plays into an offline context, whose samples are then measured."""

from importlib.resources import files

import pytest

from pi_app.devices.drivers.buzzer import TUNES

SCRIPT = (files("pi_app.web") / "shared/static/sound.js").read_text("utf-8")
PAGE = """<!doctype html><body><script type="module">
import { Sound } from "./sound.js";
window.listen = async (scenes, seat, state = "running") => {
  const offline = new OfflineAudioContext(1, 4 * 22050, 22050);
  Object.defineProperty(offline, "state", { value: state });
  window.AudioContext = function () { return offline; };
  const sound = new Sound();
  for (const scene of scenes) scene === "drop" ? sound.forget() : sound.follow(scene, seat);
  const samples = (await offline.startRendering()).getChannelData(0).map(Math.abs);
  const last = samples.findLastIndex((sample) => sample > 0.002);
  return { peak: samples.reduce((a, b) => Math.max(a, b)), seconds: (last + 1) / 22050 };
};
document.body.append(new Sound().button({ on: "Sound on", off: "Sound off" }));
</script>"""
LOBBY = {"cue": None, "muted": False}


def cue(*sounds, serial=1, seat=None, muted=False):
    return {"cue": {"serial": serial, "sounds": sounds, "seat": seat}, "muted": muted}


@pytest.fixture
def page(browser):
    def serve(route):
        script = route.request.url.endswith(".js")
        kind = "text/javascript" if script else "text/html"
        route.fulfill(body=SCRIPT if script else PAGE, content_type=kind)

    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    page.route("**/*", serve)  # every request is answered here, so no socket is opened
    page.goto("http://localhost/")
    yield page
    page.close()
    assert errors == []


def listen(page, *scenes, seat=None, state="running"):
    return page.evaluate("(all) => listen(...all)", [scenes, seat, state])


def test_each_sound_is_audible_short_and_does_not_clip(page):
    for sound in TUNES:
        played = listen(page, LOBBY, cue(sound))
        assert 0.1 < played["peak"] < 1 and 0.3 < played["seconds"] < 2.5, (sound, played)


def test_only_news_is_played_and_only_to_those_it_concerns(page):
    def sounds(*scenes, **options):
        return listen(page, *scenes, **options)["peak"] > 0

    assert sounds(cue("dice"), cue("dice", serial=2))
    assert not sounds(cue("dice"), cue("dice"))
    assert not sounds(LOBBY, "drop", cue("dice"))
    assert not sounds(LOBBY, cue("dice", muted=True), cue("dice"))
    assert not sounds(LOBBY, cue("dice"), state="suspended")
    assert not sounds(LOBBY, cue("constructor"))
    assert sounds(LOBBY, cue("turn", seat=2))
    assert sounds(LOBBY, cue("turn", seat=2), seat=2)
    assert not sounds(LOBBY, cue("turn", seat=2), seat=3)
    assert sounds(LOBBY, cue("wrong", "turn", seat=2), seat=3)


@pytest.mark.long
def test_the_button_mutes_this_device_and_is_remembered(page):
    page.get_by_role("button", name="Sound on").press("Enter")
    page.reload()
    assert listen(page, LOBBY, cue("win"))["peak"] == 0
    page.get_by_role("button", name="Sound off").click()
    assert listen(page, LOBBY, cue("win"))["peak"] > 0
