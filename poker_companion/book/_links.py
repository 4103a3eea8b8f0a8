"""A check of the built pages: every link leads somewhere, and nothing loads from another host."""

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class _Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ids = {""}
        self.links: set[tuple[str, str]] = set()
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name == "id":
                self.ids.add(value or "")
            elif name in ("href", "src") and value:
                self.links.add((tag, value))


def broken_links(site: Path) -> list[str]:
    """A line for each fault. A link that a reader follows to another site is not tried."""
    site = site.resolve()
    pages = {path: _Page(path) for path in site.rglob("*.html") if "_static" not in path.relative_to(site).parts}
    faults = []
    for path, page in pages.items():
        where = path.relative_to(site).as_posix()
        for tag, link in sorted(page.links):
            url = urlsplit(link)
            if url.netloc and tag != "a":
                faults.append(f"{where} loads {link} from another host")
            elif not url.netloc and not url.scheme:
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
                lacks_anchor = target in pages and unquote(url.fragment) not in pages[target].ids
                if not target.exists() or lacks_anchor:
                    faults.append(f"{where} links to {link}, which does not exist")
    return faults
