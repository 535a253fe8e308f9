"""Keys that would take `tomllib` hundreds of megabytes are refused before it sees them."""

import tomllib

import pytest

from pi_app.app.settings import known_wiring, load_settings
from pi_app.errors import ParlourError

DEEP = ".a" * 480
TEXTS = {
    "keys": ("".join(f"k{n}{DEEP} = 1\n" for n in range(99)), "line 1: a key has more dotted"),
    "tables": (f"\n[[k{DEEP}]]\n", "line 2: a key has more dotted"),
    "quoted": ('"#"' + " . 'a'" * 150 + " = 1", "line 1: a key has more dotted"),
    "inline": (f"table = {{ k{DEEP} = 1 }}", "line 1: a key has more dotted"),
    "many": ("".join(f"k{n}.a.a.a.a.a.a.a=1\n" for n in range(4000)), "line 715: more dots"),
}


@pytest.mark.parametrize("kind", TEXTS)
def test_deeply_dotted_keys_are_refused_unparsed(tmp_path, monkeypatch, kind):
    (path := tmp_path / "deep.toml").write_text(TEXTS[kind][0])
    parsed, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(text) or loads(text))
    with pytest.raises(ParlourError, match=TEXTS[kind][1]):
        load_settings(path)
    assert known_wiring(path) == known_wiring(None)
    assert all(text.count(".") < 16 for text in parsed if text in TEXTS[kind][0] or DEEP in text)


def test_dots_in_comments_and_text_are_not_keys(tmp_path):
    (tmp_path / "a.b.c.d.e.f.g.h.i.toml").write_text("")
    path = tmp_path / "settings.toml"
    path.write_text(f'# {"." * 70}\ntable.names = "a.b.c.d.e.f.g.h.i.toml"  # it\'s{DEEP[:99]}')
    assert load_settings(path).table.names == "a.b.c.d.e.f.g.h.i.toml"
