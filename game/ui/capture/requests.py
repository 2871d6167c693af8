"""Makes what a Share menu asks for."""

from pathlib import Path

from game.demos.talk import is_talk
from game.desk.post import post_of
from game.history.opening import load_branches
from game.ui.capture.deck import Chapter, Deck, deck_of, talk_deck
from game.ui.capture.film import export_gif
from game.ui.capture.formats import PICTURE_SIZE, export_deck, numbered_paths, pngs_of, write_pictures
from game.ui.capture.post import write_post
from game.ui.capture.projector import ReportProgress, projecting
from game.ui.screens.dropped_file import is_recording
from game.ui.screens.lab.opening import fight_in
from game.ui.slides.choosing import DemoRun
from game.ui.slides.opening import open_presentable
from game.ui.slides.recorded import RecordedFight
from game.ui.slides.talk_pages import Section
from game.ui.window.filming import Request


def fulfil(request: Request, progress: ReportProgress) -> Path:
    """Returns the file, or the folder of pictures. Raises ScenarioError."""
    source, out, first, last = request[:4]
    if request.post:
        write_post(post_of(load_branches(source).tree.branch, request.post), out, progress)
        return out
    if is_talk(source):
        deck = talk_deck(source, request.seed)
    elif is_recording(Path(source)):
        opened = load_branches(source)
        if out.suffix == ".gif":
            return export_gif(fight_in(opened), out, first, last, progress=progress, tree=opened.tree)
        deck = deck_of(DemoRun(RecordedFight(opened.tree.branch), ()))
    else:
        demo = open_presentable(source, request.seed)
        section = Section(demo, request.setting or demo.defaults, request.against)
        deck = Deck(demo.name, demo.title, [Chapter(section)])
    deck = deck._replace(first=first, last=last)
    if out.suffix:
        return export_deck(deck, out, None, progress)
    with projecting(deck, PICTURE_SIZE) as projector:
        write_pictures(numbered_paths(projector, out), pngs_of(projector, progress))
    return out
