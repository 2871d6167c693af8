"""Reads the values of flags, and says what is wrong with a bad one."""

import argparse
import os
import re
from collections.abc import Callable

from game.ai import LEVELS

SMALLEST, LARGEST = (640, 360), (7680, 4320)


def size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[x×]\s*(\d{1,5})\s*", text.lower())
    if not found or not all(
        low <= int(n) <= high for low, n, high in zip(SMALLEST, found.groups(), LARGEST, strict=True)
    ):
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a size from 640x360 to 7680x4320, such as 1920x1080"
        )
    return int(found[1]), int(found[2])


def seed(text: str) -> int:
    if not re.fullmatch(r"\s*-?\d{1,18}\s*", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of at most 18 digits")
    return int(text)


def word(text: str) -> str:
    return text.strip().lower()


def count(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch(r"\s*\d{1,18}\s*", text) and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 to {most}")
        return int(text)

    return read


def ai(text: str) -> str:
    module, _, name = text.strip().rpartition(":")
    if module and name.isidentifier():
        return text.strip()
    if word(text) not in LEVELS:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not an AI; use {', '.join(LEVELS)}, or a bot of your own, as in my_bot:Bot"
        )
    return word(text)


def target(text: str) -> float:
    found = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*(%?)\s*", text)
    if not found or (rate := float(found[1]) / (100 if found[2] else 1)) > 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a win rate from 0 to 1, such as 0.6 or 60%")
    return round(rate, 9)


def address(text: str) -> str:
    found = re.fullmatch(r"(?:[a-z]+://)?(?:[\w.-]+|\[[\da-fA-F:]+\]):(\d{1,5})", text.strip())
    if not found or not 0 < int(found[1]) < 2**16:
        raise argparse.ArgumentTypeError(f"'{text}' is not a scheduler's address, written tcp://HOST:PORT")
    return text.strip()


def mod_file(text: str) -> str:
    if not (text.lower().endswith(".py") and os.path.isfile(os.path.expanduser(text))):  # noqa: PTH111, PTH113
        raise argparse.ArgumentTypeError(f"there is no Python file '{text}'")
    return text


def folder(text: str) -> str:
    # cmd and PowerShell pass "C:\My Art\" on with a quote in place of its last backslash.
    folder = text.removesuffix('"') if os.name == "nt" else text
    if not os.path.isdir(os.path.expanduser(folder)):  # noqa: PTH111, PTH112 (these never raise)
        raise argparse.ArgumentTypeError(f"there is no folder '{folder}'")
    return folder
