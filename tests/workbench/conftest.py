import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")
PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if (path := next(found, None)) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path,
            # Chromium does not start as root with its sandbox on.
            chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
            args=["--no-first-run", *(f"--disable-{feature}" for feature in QUIET)],
        )


@pytest.fixture
def page(browser):
    """A tab that must raise no error and ask nothing of another machine."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", faults.append)
    local = re.compile(r"http://127\.0\.0\.1:|file:|blob:")
    page.on("request", lambda request: local.match(request.url) or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def workbench(page, tmp_path, monkeypatch):
    """Runs the real command in a scratch folder, and opens its page with a text."""
    monkeypatch.chdir(tmp_path)
    servers = []

    def start(pack, text=""):
        command = [sys.executable, "-m", "rulener", "serve", "--pack", str(pack), "--port", "0"]
        servers.append(subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8"))
        greetings = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in servers[-1].stderr)
        url = next(filter(None, greetings))
        page.goto(url[0])
        page.get_by_label("Text", exact=True).fill(text)
        return page

    yield start
    for server in servers:
        server.terminate()
        assert "Traceback" not in server.communicate()[1]
