"""What the user's progress remembers of runs, and what that has unlocked."""

from collections.abc import Iterator, Sequence
from hashlib import sha256

import msgspec

from game.campaign.file.load import shipped_campaign
from game.campaign.model import models
from game.campaign.model.campaign import Campaign
from game.campaign.model.common import Named
from game.campaign.model.state import Ending
from game.campaign.run.history import FinishedRun, finished, lacking
from game.campaign.run.journey import Journey
from game.progress.keys import lesson_key
from game.progress.model import OlderRuns, PastRun, Progress
from game.ui.kit.page import Page, Passage, heading
from game.ui.kit.palette import ALLY, DIM, GOLD, TEXT
from game.ui.kit.scene import SceneStack
from game.ui.screens.campaign import words
from systems.core.text import count

# The shipped fight that teaches what a campaign's opener on the grid does.
_FIRST_LESSON, _ITS_RULES = "first-steps", "zobo"

Unlock = models.Company | models.Ordeal


def _key_of(journey: Journey) -> str:
    """Tells a finished run from any other, however often its ending is opened."""
    run = journey.run
    marks = run.seed, run.path, run.difficulty, run.trail, run.draws, run.gold, float(run.totals.seconds)
    return sha256(msgspec.json.encode((journey.campaign.name, *marks))).hexdigest()[:16]


def campaign_today(journey: Journey) -> Campaign:
    """A save holds its campaign as it was. The shipped one from before it had paths gives way."""
    shipped, own = shipped_campaign(), journey.campaign
    is_outdated = (own.name, own.file.title) == (shipped.name, shipped.file.title) and not own.file.path
    return shipped if is_outdated else own


def remember(progress: Progress, journey: Journey, slot_file: str) -> None:
    """The openers that a run has won, and the run itself if it is over. Doing so again changes nothing."""
    for fought in journey.run.fought:
        fight = journey.file.fight.get(fought.stop)
        if fight and fight.instead and fought.result == "won":
            progress.win_opener(journey.campaign.name, fight.made_from or fought.stop)
    if isinstance(journey.step, Ending):
        run = PastRun(_key_of(journey), **msgspec.structs.asdict(finished(journey)))
        progress.add_run(run, slot_file)


def openers_won(progress: Progress, campaign: Campaign, path: str) -> set[str]:
    won = set(progress.openers.get(campaign.name, ()))
    if progress.has_won(_FIRST_LESSON):
        fights = campaign.file.fight
        first = campaign.acts(path)[0].floors[0]
        won |= {key for key in first if key in fights and fights[key].rules == _ITS_RULES}
    return won


def skip_the_basics(progress: Progress) -> None:
    """The shipped campaign's first turn on the grid teaches, in other words, what the first fight did."""
    if progress.has_won(_FIRST_LESSON):
        for step in shipped_campaign().file.sheet[_ITS_RULES].guide:
            if step.turn == 1:
                progress.learn(lesson_key(_ITS_RULES, step.text))


def _unlocks(campaign: Campaign) -> list[Unlock]:
    return [*campaign.file.company.values(), *campaign.file.ordeal.values()]


def runs_of(progress: Progress, campaign: Campaign, before: str = "") -> list[FinishedRun]:
    """Those that count for its unlocks, up to the one with the key `before`."""
    most = max((max(each.needs.runs, each.needs.wins) for each in _unlocks(campaign)), default=0)
    runs = [
        FinishedRun(old.campaign, 0, old.path, old.difficulty, (), (), old.won, 1, 1, 0, old.given_up)
        for old in progress.older_runs
        if old.campaign == campaign.name
        for _ in range(min(most, old.count))
    ]
    for run in progress.runs:
        if run.key == before:
            break
        runs.append(msgspec.convert(run, FinishedRun, from_attributes=True))
    return runs


def unlocked_by(progress: Progress, journey: Journey) -> list[Unlock]:
    """By a run that is over and remembered."""
    campaign, key = campaign_today(journey), _key_of(journey)
    if all(run.key != key for run in progress.runs):
        return []
    before = runs_of(progress, campaign, key)
    after = [*before, finished(journey)]
    return [
        each
        for each in _unlocks(campaign)
        if lacking(campaign, each.needs, before) and not lacking(campaign, each.needs, after)
    ]


def still_locked(progress: Progress, campaign: Campaign) -> list[tuple[Unlock, str]]:
    """Each with what it lacks."""
    runs = runs_of(progress, campaign)
    return [(each, lack) for each in _unlocks(campaign) if (lack := lacking(campaign, each.needs, runs))]


def kind_of(unlock: Unlock) -> str:
    return "company" if isinstance(unlock, models.Company) else "ordeal"


def tally(progress: Progress, campaign: Campaign) -> tuple[int, int]:
    """How many of its runs were finished, and how many won."""
    counts: list[tuple[int, PastRun | OlderRuns]] = [(1, run) for run in progress.runs]
    counts += [(old.count, old) for old in progress.older_runs]
    own = [(n, run.won) for n, run in counts if run.campaign == campaign.name and not run.given_up]
    return sum(n for n, _ in own), sum(n for n, won in own if won)


def _run_words(campaign: Campaign, run: PastRun) -> str:
    def named(table: dict[str, Named], keys: Sequence[str]) -> Iterator[str]:
        # The campaign may have changed since.
        return (table[key].name if key in table else key for key in keys if key)

    file = campaign.file
    facts = (
        *named({**file.path}, [run.path]),
        *named({**file.difficulty}, [run.difficulty]),
        *named({**file.ordeal}, run.ordeals),
        f"level {run.level}",
        words.duration(run.seconds),
        f"seed {run.seed}",
        ", ".join(run.party),
    )
    return " · ".join(facts)


class PastRunsPage(Page):
    shrinks = True

    def __init__(self, app: SceneStack, progress: Progress, campaign: Campaign) -> None:
        runs, won = tally(progress, campaign)
        told = [
            Passage(f"{count(runs, 'run')} finished, and {won} won." if runs else "No run is finished yet.")
        ]
        if unlocks := _unlocks(campaign):
            lacks = {id(each): lack for each, lack in still_locked(progress, campaign)}
            told += [Passage(""), heading("Companies and ordeals")]
            for each in unlocks:
                text, color = (lacks[id(each)], DIM) if id(each) in lacks else ("Unlocked", ALLY)
                told.append(Passage(f"{kind_of(each).title()} · {text}", color, lead=each.name))
        if listed := [run for run in reversed(progress.runs) if run.campaign == campaign.name]:
            told += [Passage(""), heading("The latest first")]
        for run in listed:
            lost = f"{'Given up' if run.given_up else 'Lost'} in act {run.act}"
            lead, color = ("Won", GOLD) if run.won else (lost, TEXT)
            told.append(Passage(_run_words(campaign, run), color, lead=lead))
        super().__init__(app, "Past runs", told)
