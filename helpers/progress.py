"""A progress bar that appears only when a loop turns out to be slow."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from time import perf_counter
from typing import TypeVar

Item = TypeVar("Item")

SECONDS_BETWEEN_REPORTS = 0.25

# A lab sets this, so that the bar appears inside it.
show_bar: ContextVar[Callable[[str], None] | None] = ContextVar("show_bar", default=None)


def progress(items: Collection[Item]) -> Iterator[Item]:
    """Loop over the items as usual, with a bar in a notebook if that takes a while."""
    show = show_bar.get()
    due = perf_counter() + SECONDS_BETWEEN_REPORTS
    with ExitStack() as cleanup:
        for done, item in enumerate(items):
            if perf_counter() > due:
                show = show or cleanup.enter_context(_temporary_output())
                total = len(items)
                show(f'<progress value="{done}" max="{total}"></progress> {done:,} of {total:,}')
                due = perf_counter() + SECONDS_BETWEEN_REPORTS
            yield item


@contextmanager
def _temporary_output() -> Iterator[Callable[[str], None]]:
    if "IPython" not in sys.modules or not hasattr(sys.modules["IPython"].get_ipython(), "kernel"):
        yield lambda html: None
        return
    from IPython.display import display

    # Only updates carry the bar: nbval skips those, and a saved notebook keeps the blank last one.
    blank = {"text/plain": ""}
    handle = display({}, raw=True, display_id=True)
    try:
        yield lambda html: handle.update({"text/html": html}, raw=True)
    finally:
        handle.update(blank, raw=True)
