"""Builds each page's HTML from the shared head in `page.html` and the page's own `body.html`."""

from html import escape
from pathlib import Path
from string import Template

from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from pi_app.model.frozen import frozen
from pi_app.words import LANGUAGES, catalogue

_WEB = Path(__file__).parents[1]


@frozen
class PageHead:
    """What one page adds to the shared head."""

    styles: tuple[str, ...]
    """Its style sheets, in the order of the cascade."""
    viewport_fit: str = "auto"
    """`cover` is for a page whose CSS keeps clear of a phone's notch by itself."""


PAGES = {
    "simulator": PageHead(("pods.css", "page.css", "notebook.css", "drawer.css")),
    "kiosk": PageHead(("page.css",)),
    "phone": PageHead(("page.css", "prompt.css", "notes.css", "join.css"), viewport_fit="cover"),
    "touch": PageHead(("page.css", "prompt.css", "notebook.css")),
}


def static_folder(page: str) -> Path:
    """Returns the folder that is served as `/static/<page>/`."""
    return _WEB / page / "static"


def _notice(markup: str) -> str:
    """Returns a hidden paragraph for each language, with `[browser]`'s sentences in the blanks.

    They are in the page itself, since they are needed when its scripts cannot load any words.
    """
    paragraphs = []
    for language in LANGUAGES:
        words = {key: escape(text) for key, text in catalogue("phone", language)["browser"].items()}
        paragraphs.append(f'<p lang="{language}" hidden>{markup.format(**words)}</p>')
    return "".join(paragraphs)


def page_html(page: str) -> str:
    """Returns the whole document of one of `PAGES`."""
    head = PAGES[page]
    links = (f'<link rel="stylesheet" href="/static/{page}/{name}">' for name in head.styles)
    return Template((_WEB / "shared/page.html").read_text(encoding="utf-8")).substitute(
        page=page,
        fit=head.viewport_fit,
        styles="\n".join(links),
        too_old=_notice("{too_old}"),
        broken=_notice("{broken} <button>{reload}</button>"),
        body=(_WEB / page / "body.html").read_text(encoding="utf-8"),
    )


def page_route(path: str, page: str) -> Route:
    """Returns a route that serves one of `PAGES` at this path."""

    async def serve(request: Request) -> HTMLResponse:
        return HTMLResponse(page_html(page))

    return Route(path, serve)
