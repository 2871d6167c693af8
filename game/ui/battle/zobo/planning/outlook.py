"""All that is shown of one set of plans, worked out together so that its parts always agree."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from components.grid import Plan, Tell
from game.ui.battle.zobo.panels.mix_notes import with_mix_notes
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.prediction.happenings import with_happenings
from game.ui.battle.zobo.prediction.moved_tells import tells_as_moved
from game.ui.battle.zobo.prediction.notes import Note, notes_for, outcomes_for
from game.ui.battle.zobo.prediction.preview import Preview
from game.ui.battle.zobo.prediction.stakes import Stake, stakes_in
from game.ui.kit.palette import DIM
from game.ui.kit.tasks import may_pause
from systems.zobo.board import GridUnit

WORKING = Note("Working it out…", DIM, "delay", "The forecast follows in a moment.")


class Outlook(NamedTuple):
    preview: Preview
    guessed: Mapping[str, Plan]
    tells: Sequence[Tell]
    stakes: Mapping[str, Stake]
    notes: Sequence[Note]


def blank_outlook(drafts: Drafts) -> Outlook:
    """It shows the tells, and claims nothing."""
    seen = drafts.observation
    tracks = {unit.id: [unit.at] for unit in seen.on_field()}
    own = [unit.id for unit in seen.on_field(drafts.side)]
    return Outlook(Preview(own, tracks, [], seen.tells, plans=drafts.plans), {}, seen.tells, {}, [WORKING])


def outlook_for(drafts: Drafts, unit: GridUnit, plan: Plan, guess: Note | None) -> Outlook:
    """`guess` heads the notes if the unit is a foe whose orders are being guessed."""
    seen, predictor, guessed, preview = drafts.observation, drafts.predictor, drafts.guessed, drafts.preview
    may_pause()
    if guess:
        notes = [guess, *outcomes_for(predictor, preview, unit, plan)]
    else:
        notes = with_happenings(notes_for(predictor, preview, unit, plan), predictor, preview, unit)
        notes = with_mix_notes(notes, seen, preview, unit, plan)
    may_pause()
    return Outlook(preview, guessed, tells_as_moved(seen, preview), stakes_in(seen, preview), notes)
