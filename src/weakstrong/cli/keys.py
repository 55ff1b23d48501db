"""The expert's keys: single presses in a terminal, or one a line from a pipe."""

import os
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager

ACTIONS = ("yes", "no", "skip", "undo", "quit")
_MEANINGS = {word: action for action in ACTIONS for word in (action, action[0])} | {"\x04": "quit"}


@contextmanager
def single_keys() -> Iterator[None]:
    if not sys.stdin.isatty():
        yield
        return
    before = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin)
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


def ask(prompt: str) -> str | None:
    """Show the prompt and wait. The action chosen, or None for a key that has no meaning."""
    terminal = sys.stdin.isatty()
    if terminal:
        # A key pressed before an item appeared is no answer to it.
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
    print(prompt, end="", flush=True)
    while True:
        # All that came at once is one key, so no letter of an arrow key or a paste is an answer.
        typed = os.read(sys.stdin.fileno(), 4096).decode("latin-1") if terminal else input()
        if word := typed.strip().lower():
            return _MEANINGS.get(word)
        if terminal and not typed:
            raise EOFError
