"""`lab.show("pk.widgets.showdown()")` runs a cell in a real JupyterLab and returns its output as a locator."""

import os

import pytest

from scripts import _browser


@pytest.fixture(scope="session")
def browser():
    if _browser.chromium_path() is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not installed: put it on PATH, or name it in the CHROMIUM environment variable")
    with _browser.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with _browser.jupyter_lab(browser) as running:
        yield running


@pytest.fixture
def lab(server):
    yield server
    server.close()
