import io
import json
import re
import shutil
from base64 import b64decode

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import sync_playwright

from game.ui.capture import web_page
from game.ui.capture.webp import Patcher
from tests.support.demos import BITE, RESIST, caption
from tests.support.files import save
from tools.cli import main

MARKUP = "</script><img src=x> $title &amp; <!--"
DEMO = (
    f'title = "</title><b>"\n{BITE}{RESIST}'
    + caption("start", MARKUP)
    + caption("damaged", "It deals {amount} here.", 'stress = "deals"')
)
TALK = """kind = "talk"
[[part]]
title = "Welcome"
notes = "For my eyes only"
[[part]]
demo = "demo.toml"
set = { "bob.suit.resist.red" = 2 }
"""
QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)


def export(source, *flags):
    out = source.with_suffix(".html")
    assert main(["export", str(source), "--out", str(out), "--size", "640x360", *flags]) == 0
    return out


def deck_in(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page.read_text("utf-8"))[1])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    export(save(folder, DEMO, "demo.toml"))
    return folder


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    """Any error, and any request for something outside the file, fails the test."""
    faults = []

    def visit(file, **options):
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", faults.append)
        page.on("console", faults.append)
        page.on("request", lambda asked: asked.url == file.as_uri() or faults.append(asked.url))
        page.goto(file.as_uri())
        return page

    yield visit
    assert not faults


def picture(page):
    page.wait_for_selector("[data-state=still]")
    return page.locator("#picture").evaluate("canvas => canvas.toDataURL()")


def test_arrows_step_with_an_animation_and_a_knob_changes_picture_caption_and_log(visit, folder):
    page = visit(folder / "demo.html")
    assert (page.title(), page.inner_text("#caption")) == ("</title><b>", MARKUP)
    assert page.locator("img, b").count() == 0 and "Bob takes" not in page.inner_text("#log")
    start = picture(page)
    page.locator("#picture").evaluate("""canvas => {
        const pen = canvas.getContext("2d"), draw = pen.drawImage.bind(pen);
        window.drawn = new Set();
        pen.drawImage = (image, ...place) => { drawn.add(image.src); draw(image, ...place); };
    }""")
    page.keyboard.press("ArrowRight")
    assert (page.inner_text("#caption"), page.inner_text("mark")) == ("It deals 4 here.", "deals")
    weak, log = picture(page), page.inner_text("#log")
    assert weak != start and "4" in log and page.locator("html").evaluate("() => drawn.size") > 5
    page.get_by_role("button", name="2", exact=True).click()
    assert page.inner_text("#caption") == "It deals 16 here." and "16" in page.inner_text("#log")
    assert picture(page) != weak and page.is_disabled("#next")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("1")
    assert page.inner_text("#count") == "1 / 2" and picture(page) == start


def test_a_talk_is_tapped_through_on_a_phone_and_keeps_its_notes_private(visit, folder):
    file = export(save(folder, TALK, "talk.toml"))
    assert "my eyes" not in file.read_text("utf-8")
    page = visit(file, viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    assert page.text_content("#title") == "Welcome"
    for _ in range(2):
        page.tap("#stage")
    assert (page.inner_text("#count"), page.inner_text("#caption")) == ("3 / 3", "It deals 16 here.")
    for part in page.locator("#picture, #caption, button").all():
        box = part.bounding_box()
        assert box["x"] + box["width"] <= 360 and box["y"] + box["height"] <= 640 and box["height"] >= 44
    page.tap("#stage", position={"x": 20, "y": 20})
    assert page.inner_text("#count") == "2 / 3"


def test_a_page_keeps_under_its_limit_by_losing_frames_and_never_a_caption(folder, tmp_path, monkeypatch):
    full = deck_in(folder / "demo.html")
    moving = sum(len(patch[-1]) for move in full["moves"] for patch in move["patches"])
    limit = (folder / "demo.html").stat().st_size - moving * 9 // 10
    monkeypatch.setattr(web_page, "LIMIT", limit)
    page = export(save(tmp_path, DEMO, "demo.toml"))
    small = deck_in(page)
    assert page.stat().st_size < limit and small["chapters"] == full["chapters"]
    assert any(move["patches"] for move in small["moves"])


def test_a_page_that_cannot_fit_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(web_page, "LIMIT", 1000)
    out = tmp_path / "a.html"
    assert main(["export", str(save(tmp_path, DEMO)), "--out", str(out), "--size", "640x360"]) == 2
    assert "--from and --to" in capsys.readouterr().err and not out.exists()


def test_a_comparison_has_both_captions_and_only_the_other_knobs(tmp_path):
    other = RESIST.replace("bob.suit.resist.red", "bob.fortitude").replace("[0.5, 2]", "[40, 60]")
    source = save(tmp_path, DEMO + other.replace("Knob", "Grit"))
    (chapter,) = deck_in(export(source, "--compare", "Knob=0.5,2", "--set", "Grit=60", "--from", "2"))[
        "chapters"
    ]
    assert (chapter["knobs"], chapter["places"]) == ([{"label": "Grit", "values": ["40", "60"]}], [1])
    assert chapter["runs"]["0"]["steps"][0]["text"][1::2] == ["4", "16"]
    assert chapter["runs"]["0"]["steps"][0]["still"] != chapter["runs"]["1"]["steps"][0]["still"]


def test_a_patch_holds_only_what_changed_and_restores_the_frame():
    before = Image.new("RGB", (200, 100), "navy")
    after, patcher = before.copy(), Patcher(before)
    after.paste("gold", (70, 40, 90, 60))
    patch = patcher.patch(0, after, 10_000)
    assert patch[1:5] == (64, 32, 32, 32) and patcher.patch(1, after, 10_000) is None
    before.paste(Image.open(io.BytesIO(b64decode(patch.picture))), patch[1:3])
    assert max(ImageStat.Stat(ImageChops.difference(before, after)).mean) < 1
