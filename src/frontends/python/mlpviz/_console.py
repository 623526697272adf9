"""The library's notes and progress, for whoever watches."""

import logging
import multiprocessing
import sys
import threading
import time
from typing import Any

logger = logging.getLogger("mlpviz")


def note(text: str) -> None:
    # Notes quote users' files, whose control characters must not steer the terminal.
    logger.warning("%s", "".join(max(letter, " ") for letter in text))


def _is_in_a_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


class Progress:
    """One line, in a terminal or below a notebook's cell, which appears after half a second and leaves no trace."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 0.45
        self._line = ""
        self._display: Any = None
        # Parallel jobs would write over each other.
        is_alone = threading.current_thread() is threading.main_thread() and not multiprocessing.parent_process()
        self._is_watched = is_alone and (_is_in_a_notebook() or (sys.stderr is not None and sys.stderr.isatty()))

    def show(self, task: str, share: float) -> None:
        if task and self._is_watched and time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.2
            self._write(f"{task} [{'#' * int(30 * share):<30}] {share:4.0%}")

    def note(self, text: str) -> None:
        self.close()
        note(text)

    def close(self) -> None:
        self._write("")

    def _write(self, line: str) -> None:
        if line == self._line:
            return
        if not _is_in_a_notebook():
            print(f"\r{'':{len(self._line)}}\r{line}", end="", file=sys.stderr, flush=True)
        elif self._display is None:
            self._display = sys.modules["IPython.display"].display({"text/plain": line}, raw=True, display_id=True)
        else:
            self._display.update({"text/plain": line}, raw=True)
        self._line = line
