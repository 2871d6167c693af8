from game.platform import memos
from systems.zobo.notation import _as_written, parse


def test_the_rules_caches_are_emptied_only_once_they_hold_many(monkeypatch):
    plan = parse("Wait")
    monkeypatch.setattr(memos, "MOST", 10**9)
    memos.forget_if_many()
    assert _as_written.cache_info().currsize
    monkeypatch.setattr(memos, "MOST", 0)
    memos.forget_if_many()
    assert not _as_written.cache_info().currsize and parse("Wait") == plan
