import os
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tools.browser import CHROMIUM, handle, jupyterlab

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("REQUIRE_BROWSER"), reason="Chromium is not on the PATH"
)
expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def session():
    assert CHROMIUM, "REQUIRE_BROWSER is set, but Chromium is not on the PATH"
    with jupyterlab() as opened:
        yield opened


@pytest.fixture(scope="module")
def main_lab(session):
    session.open("05_training.ipynb")
    session.run_all()
    output = session.cell("labs.training")
    expect(handle(output, "iterations")).to_be_visible()
    return output


def test_it_opens_on_chapter_1_on_loopback_behind_a_token(session):
    assert session.first_notebook == "01_sigmoid.ipynb"
    assert session.details["hostname"] == "localhost"
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(session.details["url"] + "api/contents")


def test_both_sliders_change_the_picture_and_not_the_height(main_lab):
    picture, text = main_lab.locator(".widget-html-content > svg"), main_lab.get_by_role("status")
    height = main_lab.bounding_box()["height"]
    for label, key, verdict in [
        ("learning rate", "Home", "crawling"),
        ("iterations", "Home", "descending"),
    ]:
        before = picture.screenshot()
        handle(main_lab, label).press(key)
        expect(text).to_contain_text(verdict)
        assert picture.screenshot() != before
        assert main_lab.bounding_box()["height"] == height


def test_the_picture_follows_a_drag_even_after_another_cell_has_plotted(session, main_lab):
    session.cell("ax.plot(run.losses)")
    session.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    main_lab = session.cell("labs.training")
    handle(main_lab, "iterations").press("End")
    handle(main_lab, "learning rate").hover()
    session.page.mouse.down()
    session.page.mouse.move(1200, 150, steps=20)
    expect(main_lab.get_by_role("status")).to_contain_text(
        "oscillating"
    )  # the button is still down
    session.page.mouse.up()


def test_a_saved_chapter_reopens_with_a_still(session, main_lab):
    session.command("docmanager:save")
    session.open("06_accuracy.ipynb")
    session.open("05_training.ipynb")
    expect(session.cell("labs.training").get_by_alt_text("The loss curve")).to_be_visible()
    assert "widget-view" not in (session.folder / "notebooks/05_training.ipynb").read_text("utf-8")


def test_an_upload_past_the_usual_websocket_limit_gets_an_answer(session, tmp_path):
    session.open("12_your_own_data.ipynb")
    session.run_all()
    lab = session.cell("labs.your_table")
    (tmp_path / "large.csv").write_bytes(bytes(51_000_000))
    with session.page.expect_file_chooser() as chooser:
        lab.get_by_role("button", name="upload").click()
    chooser.value.set_files(tmp_path / "large.csv")
    expect(lab.get_by_role("status")).to_contain_text("Type its path")
