"""The static book and the projector's pages, as a browser sees them."""

import sys

import nbformat
import pytest
from playwright.sync_api import expect

from poker_companion.book import build
from poker_companion.book._links import broken_links
from poker_companion.cli._projector import PAGES
from pokerlib import cli
from pokerlib.common import course
from scripts._browser import free_port, serving


def watched_page(browser, address):
    """A page, and a list of its script errors and of its requests to other hosts, which are never sent."""
    page, faults = browser.new_context(viewport={"width": 1280, "height": 900}).new_page(), []
    page.set_default_timeout(120_000)
    page.route(lambda url: not url.startswith((address, "blob:")), lambda r: (faults.append(r.request.url), r.abort()))
    page.on("pageerror", lambda error: faults.append(str(error)))
    return page, faults


def test_the_book(browser, tmp_path):
    site, port = tmp_path / "le livre é", free_port()
    assert cli.main(["book", "--out", str(site)]) == 0
    address = f"http://127.0.0.1:{port}"
    page, faults = watched_page(browser, address)
    with serving([sys.executable, "-m", "http.server", str(port), "--bind", "127.0.0.1"], port, {}, site):
        page.goto(f"{address}/notebooks/01_rules.html")
        expect(page.locator("div.math mjx-container svg").first).to_be_visible()
        assert page.get_by_alt_text("Interactive showdown").evaluate("picture => picture.naturalWidth") > 300
        page.get_by_role("link", name="run the lesson live").first.click()
        expect(page.locator("article")).to_contain_text("python3 start.py")
        page.goto(f"{address}/search.html?q=kicker")
        expect(page.locator("#search-results")).to_contain_text("The rules of poker")
        page.goto(f"{address}/docs/reference.html")
        expect(page.locator("[id='pokerlib.best_hand']")).to_be_visible()
        page.set_viewport_size({"width": 375, "height": 740})
        for lesson in sorted(site.glob("notebooks/*.html")):
            page.goto(f"{address}/notebooks/{lesson.name}")
            page.evaluate("window.MathJax?.startup?.promise")
            assert page.locator("[data-mjx-error]").count() == 0, lesson.name
            assert page.evaluate("document.documentElement.scrollWidth") <= 375, lesson.name
    page.context.close()
    assert faults == []


def small_course(folder, text):
    for name, source in [("notebooks/00_start_here", text), ("solutions/one", "# Solutions\n\nThe secret is 42.")]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(
            nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(source)]), folder / f"{name}.ipynb"
        )
    return folder


def test_a_rebuild_without_solutions_removes_them_and_keeps_other_files(tmp_path):
    course, site = small_course(tmp_path / "course", "# Start\n\n[Answers](../solutions/one.ipynb)"), tmp_path / "site"

    def tells_the_secret():
        return any(b"secret" in path.read_bytes() for path in [*site.rglob("*.html"), site / "searchindex.js"])

    build(site, root=course)
    assert tells_the_secret()
    (site / "CNAME").write_text("mine")
    build(site, root=course, solutions=False)
    assert not tells_the_secret()
    assert (site / "CNAME").read_text() == "mine"


def test_a_broken_link_fails_the_build(tmp_path):
    with pytest.raises(ValueError, match="nowhere"):
        build(tmp_path / "site", root=small_course(tmp_path / "course", "# Start\n\n[Next](nowhere.ipynb)"))
    assert not (tmp_path / "site").exists()


def test_the_link_check_reads_raw_html(tmp_path):
    (tmp_path / "a.html").write_text(
        '<a id="x" href="#x"></a><a href="#y"></a><img src="b.png"><img src="//a.invalid/c">'
    )
    assert [fault.split()[1] for fault in broken_links(tmp_path)] == ["links", "loads", "links"]


def test_a_folder_with_another_site_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match="new folder"):
        build(tmp_path, root=course.ROOT)


def test_the_projector_shows_every_widget_and_no_code(browser):
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    page, faults = watched_page(browser, address)
    with serving([sys.executable, "-m", "pokerlib", "projector", "--no-browser", f"--port={port}"], port, {}):
        for number, title in reversed(list(enumerate(PAGES, 1))):
            page.goto(f"{address}/voila/render/{number} {title}.ipynb".replace("'", ""))
            expect(page.locator(".pk-view").first).not_to_be_empty()
            assert "import pokerlib" not in page.locator("body").inner_text()
        page.get_by_label("Type the cards for Rival").fill("9c 9d")
        expect(page.locator(".pk-view")).to_contain_text("three nines")
    page.context.close()
    assert faults == []
