"""The manual's examples run, its index is whole, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from pi_app.app.settings import load_settings
from pi_app.config.settings import Settings

ROOT = Path(__file__).parent.parent
PATTERNS = ("*.md", "docs/*/*.md", "hardware/*.md", "firmware/*.md")
PAGES = sorted(path for pattern in PATTERNS for path in ROOT.glob(pattern))
MANUAL = [page for page in PAGES if page.parent != ROOT]


def blocks(language, page):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


@pytest.mark.parametrize("name", ["develop/testing", "develop/faults"])
def test_the_virtual_table_examples_run(name, virtual_table):
    examples = blocks("python", ROOT / "docs" / f"{name}.md")
    assert examples
    for example in examples:
        exec(example, defined := {})
        for test in (value for key, value in defined.items() if key.startswith("test_")):
            test(virtual_table)


@pytest.mark.parametrize("name", ["build/phones", "build/readers"])
def test_the_settings_examples_are_valid_as_they_stand(name, tmp_path):
    examples = blocks("toml", ROOT / "docs" / f"{name}.md")
    assert examples
    for example in examples:
        (tmp_path / "parlour.toml").write_text(example, encoding="utf-8")
        assert load_settings(tmp_path / "parlour.toml") != Settings()


def test_the_index_lists_every_page():
    index = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Manual")[2]
    names = [page.relative_to(ROOT).as_posix() for page in MANUAL]
    assert [name for name in names if f"]({name})" not in index] == []


def test_the_readme_shows_the_table():
    picture = re.search(r'<img src="([^"]+)"', (ROOT / "README.md").read_text(encoding="utf-8"))
    assert (ROOT / picture[1]).is_file()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
            assert anchor in slugs, target
