"""Start a real JupyterHub on loopback from docs/jupyterhub_config.py, and run a lesson in Chromium as each user.

Run it as root, after the steps in docs/classroom.md. It asks for each user's password, or reads it from a pipe.
"""

import argparse
import getpass
import os
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from scripts._browser import PATIENCE_MS, ROOT, chromium, free_port, serving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="the shared environment")
    parser.add_argument("users", nargs="+", help="accounts in the group `poker` that have not used the course yet")
    args = parser.parse_args()
    passwords = {user: getpass.getpass(f"{user}: ") if sys.stdin.isatty() else input() for user in args.users}
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    command = [
        args.prefix / "bin/jupyterhub",
        "-f",
        ROOT / "docs/jupyterhub_config.py",
        f"--JupyterHub.bind_url={address}",
    ]
    path = {"PATH": f"{args.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory() as state, serving(command, port, path, Path(state)), chromium() as browser:
        for user, password in passwords.items():
            page = browser.new_context(viewport={"width": 1280, "height": 1400}).new_page()
            page.set_default_timeout(PATIENCE_MS)
            expect.set_options(timeout=PATIENCE_MS)
            while not (reply := page.goto(f"{address}/hub/login")) or not reply.ok:
                page.wait_for_timeout(500)  # The proxy answers before the hub does.
            page.get_by_label("Username").fill(user)
            page.get_by_label("Password").fill(password)
            page.keyboard.press("Enter")
            page.get_by_text("| Idle").wait_for()
            page.get_by_role("menuitem", name="Run", exact=True).click()
            page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
            page.get_by_label("Type the cards for Rival").fill("9c 9d")
            expect(page.locator(".pk-view")).to_contain_text("three nines")
            home = Path(f"~{user}").expanduser()
            if f"/user/{user}/" not in page.url or list(home.rglob("*.nbc")):
                sys.exit(
                    f"{user} is on another's server, or had to compile: run `pokerlib compile` as the install's owner"
                )
            print(f"{user}: the lesson ran from {home / 'poker-course'}, and nothing was compiled")


if __name__ == "__main__":
    main()
