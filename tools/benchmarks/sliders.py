"""Time every lab in Chromium, from a key press or click to the frame that shows the new picture."""

import os

import numpy as np

from tests.course import CHAPTERS, ROOT
from tools.benchmarks.timing import seconds
from tools.browser import NOTEBOOK, handle, jupyterlab

MOVES = 44
PICTURE = ".widget-html-content > svg, .jp-RenderedImage img"

TIME_ONE = """async (control, [key, selector]) => {
    const output = control.closest('.jp-OutputArea'), old = output.querySelector(selector);
    await new Promise(done => setTimeout(done, 40 + 17 * Math.random()));  // off the frame beat
    const fresh = new Promise(done => new MutationObserver((_, watcher) => {
        const picture = output.querySelector(selector);
        if (picture && picture !== old) { watcher.disconnect(); done(picture); }
    }).observe(output, {childList: true, subtree: true}));
    const start = performance.now();
    key ? control.dispatchEvent(new KeyboardEvent('keydown', {key})) : control.click();
    await (await fresh).decode?.();
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""

# One notch on every frame for two seconds, as a hand would drag; count frames with a new picture.
DRAG = """async (knob, selector) => {
    const output = knob.closest('.jp-OutputArea'), start = performance.now();
    let key = 'ArrowLeft', shown = output.querySelector(selector), pictures = 0;
    while (performance.now() - start < 2000) {
        if (+knob.ariaValueNow == 0) key = 'ArrowRight';
        if (+knob.ariaValueNow == +knob.ariaValueMax) key = 'ArrowLeft';
        knob.dispatchEvent(new KeyboardEvent('keydown', {key}));
        await new Promise(requestAnimationFrame);
        pictures += shown !== (shown = output.querySelector(selector));
    }
    return pictures / 2;
}"""


def settle(page):
    page.wait_for_timeout(300)
    page.wait_for_function(f"{NOTEBOOK}.sessionContext.session.kernel.status == 'idle'")
    page.wait_for_timeout(200)


def time_slider(output, label):
    """Iterations stay near their top. Any other slider starts low and meets new values."""
    for counter in ("iterations", "steps"):
        for knob in handle(output, counter).all():
            knob.press("End")
    knob = handle(output, label)
    if label in ("iterations", "steps"):
        keys = ["ArrowLeft"] * 2 + ["ArrowRight"] * 2
    else:
        knob.press("Home")
        notches = int(float(knob.get_attribute("aria-valuemax")))
        keys = ["ArrowRight"] * notches + ["ArrowLeft"] * notches
    settle(output.page)
    return [knob.evaluate(TIME_ONE, [keys[i % len(keys)], PICTURE]) for i in range(MOVES)]


def time_button(output, button):
    times = []
    for i in range(MOVES // 4):  # first change something, so that the click has work to do
        output.locator(".noUi-handle").first.press(["Home", "End"][i % 2])
        for first in output.get_by_role("button", name="1 step").all():
            first.click()
        settle(output.page)
        times.append(button.evaluate(TIME_ONE, [None, PICTURE]))
    return times


def one_chapter(session, name):
    session.open(name)
    running = seconds(session.run_all)
    output = session.cell("labs.")
    call = session.page.evaluate(f"{NOTEBOOK}.content.activeCell.model.sharedModel.source")

    def reopen():
        session.rewrite(f"lab = {call}\nlab")
        output.locator(PICTURE).wait_for()

    opening = seconds(reopen)
    labels = output.locator(".widget-slider label").all_inner_texts()
    ours = {label: time_slider(output, label) for label in labels}
    rates = {}
    for label in labels:
        rates[label] = f"{handle(output, label).evaluate(DRAG, PICTURE):.0f}"
        settle(session.page)
    for button in output.locator(".widget-button").all():
        ours[button.inner_text()] = time_button(output, button)

    peer = "retrain_and_replot(lab, X, y)" if "labs.training" in call else "redraw(lab)"
    session.rewrite(f"from tools.benchmarks import peers\npeers.{peer}")
    output.locator(PICTURE).wait_for()
    theirs = {label: time_slider(output, label) for label in labels}
    for i, (label, times) in enumerate(ours.items()):
        peer_times = theirs.get(label, theirs[labels[0]])  # `interact` has no buttons
        us, them = np.percentile(times, [50, 95]), np.percentile(peer_times, [50, 95])
        spans = ["{:.0f} / {:.0f}".format(*pair) for pair in (us, them)]
        spans.append("{:.1f} / {:.1f}".format(*them / us))
        first = [name[:2], f"{running:.1f}", f"{opening:.2f}"] if i == 0 else [""] * 3
        yield [*first, label, *spans, rates.get(label, "")]


def report(chapters=CHAPTERS):
    os.environ["PYTHONPATH"] = str(ROOT)  # so that the kernel finds the peers
    yield [
        "Chapter",
        "Runs in, s",
        "Lab opens in, s",
        "Control",
        "Ours, ms",
        "`interact`, ms",
        "Ratio",
        "Pictures a second",
    ]
    with jupyterlab() as session:
        for chapter in chapters:
            yield from one_chapter(session, chapter.name)
