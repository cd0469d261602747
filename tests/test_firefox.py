import os

import pytest
from playwright.sync_api import expect

from tools.browser import FIREFOX, handle, jupyterlab


@pytest.mark.skipif(not FIREFOX and not os.environ.get("STRICT"), reason="no Firefox")
def test_a_lab_follows_its_slider_in_firefox():
    with jupyterlab(firefox=True) as session:
        session.open("02_forward_and_classify.ipynb")
        session.run_all()
        lab = session.cell("labs.")
        expect(lab.get_by_role("status")).to_contain_text("20 of 30", timeout=60_000)
        before = lab.locator(".widget-html-content > svg").inner_html()
        handle(lab, "weight").press("Home")
        expect(lab.get_by_role("status")).to_contain_text("16 of 30", timeout=60_000)
        assert lab.locator(".widget-html-content > svg").inner_html() != before
