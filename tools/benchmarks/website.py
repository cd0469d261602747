"""The built site: what each chapter loads, and how quickly its lab follows a slider."""

import numpy as np

from tools.browser import static_site
from tools.pages import ROOT

LOADED = """() => {
    const [page] = performance.getEntriesByType('navigation');
    const parts = performance.getEntriesByType('resource');
    const frames = parts.find(part => part.name.includes('/frames/'));
    const bytes = [page, ...parts].reduce((sum, part) => sum + part.decodedBodySize, 0);
    return [bytes, performance.getEntriesByName('first-contentful-paint')[0].startTime,
        frames?.responseEnd];
}"""
# Sweep the last slider a notch on every frame, and time each move through to its layout.
SWEEP = """async () => {
    const slider = [...document.querySelectorAll('.lab input')].at(-1), times = [];
    slider.scrollIntoView();
    await new Promise(later => setTimeout(later, 1000));
    const began = performance.now();
    for (let move = 0; move < 60; move++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        slider.value = move % (+slider.max + 1);
        slider.dispatchEvent(new Event('input', {bubbles: true}));
        document.querySelector('.lab .charts svg').getBBox();
        times.push(performance.now() - start);
    }
    return [times, 60_000 / (performance.now() - began)];
}"""


def report():
    yield ["Chapter", "Loads, MB", "Text at, ms", "Frames at, ms", "Move, ms", "Pictures a second"]
    with static_site(ROOT / "site") as (page, address):
        for chapter in sorted(ROOT.glob("site/notebooks/*.html")):
            page.goto(f"{address}/notebooks/{chapter.name}")
            moves = ["", ""]
            if page.locator(".lab").count():
                page.wait_for_selector(".lab input")
                times, rate = page.evaluate(SWEEP)
                moves = [f"{np.percentile(times, 95):.1f}", f"{rate:.0f}"]
            page.wait_for_timeout(300)
            size, text, frames = page.evaluate(LOADED)
            loaded = [f"{size / 1e6:.1f}", f"{text:.0f}", f"{frames:.0f}" if frames else ""]
            yield [chapter.name[:2], *loaded, *moves]
