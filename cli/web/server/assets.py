"""The page's files, read once. No request ever becomes a path on the disk."""

import html
from pathlib import Path
from string import Template

from aiohttp import hdrs, web

from cli.i18n.translate import LANGUAGES, _, current_language

_FOLDER = Path(__file__).parents[1] / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Assets:
    def __init__(self) -> None:
        self._files = {
            path.relative_to(_FOLDER).as_posix(): (path.read_bytes(), _TYPES[path.suffix])
            for path in _FOLDER.rglob("*")
            if path.suffix in _TYPES
        }
        self._index = Template((_FOLDER / "index.html").read_text(encoding="utf-8"))
        self._refusal = Template((_FOLDER / "refusal.html").read_text(encoding="utf-8"))

    async def file(self, request: web.Request) -> web.Response:
        if request.match_info["name"] not in self._files:
            raise web.HTTPNotFound
        body, kind = self._files[request.match_info["name"]]
        return web.Response(body=body, content_type=kind, charset="utf-8")

    def index(self) -> web.Response:
        """It carries the few sentences that are needed when the server cannot be asked."""
        texts = {
            "lost": _("Contact with Talong is lost. Trying again…"),
            "no_script": _("Talong needs JavaScript. Switch it on, and load the page again."),
        }
        drawings = self._files["drawings.svg"][0].decode()
        return _page(self._index, texts, 200, drawings=drawings)

    def refusal(self) -> web.Response:
        text = _("This invitation is not valid. Scan the code on the computer that runs Talong.")
        return _page(self._refusal, {"text": text}, 403)


def _page(template: Template, texts: dict[str, str], status: int, **markup: str) -> web.Response:
    escaped = {name: html.escape(text) for name, text in texts.items()}
    text = template.substitute(escaped, language=current_language(), **markup)
    return web.Response(text=text, status=status, content_type="text/html")


def wished_language(request: web.Request) -> str:
    """The first of the browser's languages that Talong speaks. Browsers list the best first."""
    wishes = request.query.get("language") or request.headers.get(hdrs.ACCEPT_LANGUAGE, "")
    codes = (wish.split(";")[0].split("-")[0].strip().lower() for wish in wishes.split(","))
    return next((code for code in codes if code in LANGUAGES), "en")
