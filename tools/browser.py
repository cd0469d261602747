"""Drive a real JupyterLab, on loopback, in Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
LAUNCH = (sys.executable, "-m", "sigmoid_to_spam.launch")
NOTEBOOK = "jupyterapp.shell.currentWidget"


@contextmanager
def server(scratch, command=LAUNCH):
    """Open a fresh copy of the course as a learner would, and yield the server's own details."""
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(scratch / name) for name in folders}
    options = ["--no-browser", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    options.append(f"--port={20_000 + secrets.randbelow(10_000)}")
    with open(scratch / "server.log", "w") as log:
        process = subprocess.Popen(
            [*command, scratch / "course", *options],
            env=environment,
            stderr=log,
            stdout=log,
            cwd=scratch,
        )
    try:
        for _ in range(600):
            if "Control-C" in (scratch / "server.log").read_text(errors="replace"):
                break
            assert process.poll() is None, (scratch / "server.log").read_text()
            time.sleep(0.1)
        yield json.loads(next(scratch.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json")).read_text())
    finally:
        process.terminate()
        process.wait()


@contextmanager
def jupyterlab(command=LAUNCH, **window):
    with (
        TemporaryDirectory() as scratch,
        server(Path(scratch), command) as details,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(**{"viewport": {"width": 1280, "height": 720}} | window)
        page.set_default_timeout(120_000)
        page.goto(f"{details['url']}?token={details['token']}")
        page.wait_for_selector(".jp-Notebook .jp-Cell")
        yield Session(page, Path(scratch) / "course", details)
        browser.close()


@contextmanager
def static_site(folder, **window):
    """Serve a folder on loopback, and yield a blank page and the server's address."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
    Thread(target=host.serve_forever, daemon=True).start()
    with host, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield browser.new_page(**window), f"http://127.0.0.1:{host.server_port}"
        browser.close()
        host.shutdown()


class Session:
    def __init__(self, page, folder, details):
        self.page, self.folder, self.details = page, folder, details
        self.first_notebook = page.evaluate(f"{NOTEBOOK}.title.label")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def open(self, name):
        """Open one notebook, and close the last with its kernel."""
        self.page.evaluate(
            f"""async () => {{
                const last = {NOTEBOOK};
                await last.sessionContext.ready;
                await last.sessionContext.shutdown();
                last.dispose();
            }}"""
        )
        self.command("docmanager:open", path=f"notebooks/{name}")
        self.page.wait_for_function(
            f"name => {NOTEBOOK}?.title.label == name"
            f" && {NOTEBOOK}.sessionContext.session?.kernel?.status == 'idle'",
            arg=name,
        )

    def run_all(self):
        self.command("notebook:run-all-cells")

    def cell(self, containing):
        """Select the first code cell that holds this text, scroll to it, and return its output."""
        self.page.evaluate(
            f"""async text => {{
                const book = {NOTEBOOK}.content;
                book.activeCellIndex = book.widgets.findIndex(
                    cell => cell.model.type == 'code'
                        && cell.model.sharedModel.source.includes(text));
                await book.scrollToCell(book.activeCell, 'start');
            }}""",
            containing,
        )
        self.page.wait_for_timeout(300)
        cell = self.page.locator(".jp-Cell.jp-mod-active")
        cell.evaluate("cell => cell.scrollIntoView({block: 'start'})")
        return cell.locator(".jp-OutputArea").first

    def step_to(self, containing):
        """Press Shift+Enter, cell by cell, until the first code cell with this text has run."""
        active = f"{NOTEBOOK}.content.activeCell.model"
        while True:
            kind, source = self.page.evaluate(f"[{active}.type, {active}.sharedModel.source]")
            self.page.keyboard.press("Shift+Enter")
            self.settle(150)
            if kind == "code" and containing in source:
                return

    def settle(self, milliseconds=300):
        self.page.wait_for_timeout(milliseconds)
        self.page.wait_for_function(f"{NOTEBOOK}.sessionContext.session.kernel.status == 'idle'")

    def rewrite(self, source):
        """Replace the selected cell's code and run it."""
        script = f"text => {NOTEBOOK}.content.activeCell.model.sharedModel.setSource(text)"
        self.page.evaluate(script, source)
        self.command("notebook:run-cell")


def handle(output, label):
    """The knob of the slider with this label."""
    return output.locator(f".widget-slider:has(label:text-is('{label}')) .noUi-handle")
