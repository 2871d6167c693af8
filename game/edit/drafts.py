"""Copies of the editor's unsaved work, which outlast a crash.

An editor holds a lock on its draft. A draft whose lock is free was left by one that has ended.
"""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from msgspec import DecodeError, Struct, json

from game.platform.files import make_folder, replace_file, unwritable, user_folder
from game.platform.locks import try_lock
from game.platform.tracked import contents

FORMAT = 1


class Draft(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    title: str
    name: str
    text: str
    # The text as it was last saved or loaded.
    saved_text: str
    # The file being edited, if any, as `os.fsencode` gives it, and what it held then.
    path: bytes | None
    seen: bytes | None


class DraftFile:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_folder().absolute() / "drafts" / f"{secrets.token_hex(8)}.json"
        self._lock: BinaryIO | None = None

    def claim(self) -> bool:
        """False if another window has it. Raises OSError."""
        self._lock = self._lock or try_lock(self.path.with_suffix(".lock"))
        return self._lock is not None

    def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def write(self, draft: Draft) -> None:
        """Raises ScenarioError."""
        make_folder(self.path.parent)
        try:
            self.claim()
        except OSError as error:
            raise unwritable(self.path, error) from None
        replace_file(self.path, json.encode(draft))

    def read(self) -> Draft | None:
        """None if it is gone, damaged, or from a newer Fivefold."""
        try:
            draft = json.decode(contents(self.path) or b"", type=Draft)
        except (DecodeError, RecursionError, UnicodeError):
            return None
        return draft if draft.format <= FORMAT else None

    @property
    def written_at(self) -> datetime:
        try:
            return datetime.fromtimestamp(self.path.stat().st_mtime)
        except OSError:
            return datetime.now()

    def discard(self) -> None:
        """Only its holder can."""
        if self._lock:
            with suppress(OSError):
                self.path.unlink()
            # Windows cannot delete a file that is open.
            self.release()
            with suppress(OSError):
                self.path.with_suffix(".lock").unlink()


def claim_abandoned() -> list[tuple[DraftFile, Draft]]:
    """The drafts that no window has, the newest first. Each must be kept, discarded or released."""
    found = []
    with suppress(OSError, ValueError):
        for file in map(DraftFile, list((user_folder().absolute() / "drafts").glob("*.json"))):
            if file.claim() and (draft := file.read()):
                found.append((file, draft))
            else:
                file.release()
    return sorted(found, key=lambda each: each[0].written_at, reverse=True)
