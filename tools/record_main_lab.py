"""Record the README's animation from the real main lab, in Chromium."""

from io import BytesIO

from PIL import Image

from tests.course import ROOT
from tools.benchmarks.sliders import PICTURE, TIME_ONE
from tools.browser import handle, jupyterlab

# The slider, the key, how many presses, and how long each frame is shown in milliseconds.
SCRIPT = [
    ("iterations", "ArrowRight", 22, 70),
    ("learning rate", "ArrowRight", 5, 400),
    ("learning rate", "ArrowLeft", 11, 200),
]

if __name__ == "__main__":
    frames, durations = [], []
    with jupyterlab(device_scale_factor=1.5) as session:
        session.open("05_training.ipynb")
        session.run_all()
        lab = session.cell("labs.training")
        session.page.wait_for_timeout(5000)
        handle(lab, "iterations").press("End")
        for _ in range(22):
            handle(lab, "iterations").press("ArrowLeft", delay=50)
        for label, key, presses, milliseconds in SCRIPT:
            handle(lab, label).focus()
            for _ in range(presses):
                handle(lab, label).evaluate(TIME_ONE, [key, PICTURE])
                frame = Image.open(BytesIO(lab.locator(".widget-vbox").screenshot()))
                frames.append(frame.convert("RGB").crop((0, 0, frame.width, frame.height - 50)))
            durations += [milliseconds] * (presses - 1) + [1200]
    palette = frames[-1].quantize()
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    target = ROOT / "docs" / "main-lab.gif"
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)
