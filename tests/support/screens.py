"""Every screen that a dialogue can show: to check that it fits, and to look at."""

from pi_app.display import render
from pi_app.display.contact_sheet import write_contact_sheet
from pi_app.display.dialogues import pages, required_phrases, walk
from pi_app.prompts import Page, Prompt
from pi_app.words import Words

__all__ = ["assert_fits", "contact_sheet", "pages", "walk"]


def _as_pages(items):
    for item in [items] if isinstance(items, Page | Prompt) else items:
        yield from pages(item) if isinstance(item, Prompt) else [item]


def assert_fits(items):
    """Takes pages or prompts, or one of either. A prompt is tried in every way, with a badge."""
    faults = {}
    checked = 0
    for page in _as_pages(items):
        checked += 1
        if not (frame := render(page)).fits:
            faults.setdefault((page.prompt.id, page.language, frame.text), page)
    assert checked, "There were no screens to check."
    assert not faults, f"{len(faults)} screens are cut or lack a letter:\n" + "\n".join(
        _describe(page) for page in list(faults.values())[:12]
    )


def _describe(page):
    wanted = [Words(page.language).say(phrase, short=True) for phrase in required_phrases(page)]
    return (
        f"{page.prompt.id} [{page.language}, choice {page.cursor}]\n"
        f"  wanted {wanted}\n  drawn  {list(render(page).text)}"
    )


def contact_sheet(items, path, columns=4, scale=3):
    write_contact_sheet(list(_as_pages(items)), path, columns, scale)
