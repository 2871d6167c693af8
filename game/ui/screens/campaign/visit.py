"""Work, an event or a rest: its choices, and for a check each hero's exact odds."""

from collections import Counter

from pygame import FRect

from game.campaign.heroes.checks import SIDES, CheckAttempt, percent
from game.campaign.model.state import Visit
from game.campaign.model.stops import Choice, Outcome
from game.campaign.run.situation import Option
from game.campaign.run.visits import attempt
from game.ui.kit.campaign_art import paint_art, paint_thing
from game.ui.kit.campaign_looks import CHECK_ICONS, VERDICTS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import (
    ALARM,
    ALLY,
    BUTTON,
    DAMAGE,
    DIM,
    EDGE,
    FAINT,
    GOLD,
    INK,
    PANEL,
    SP,
    TEXT,
)
from game.ui.kit.widgets import portrait
from game.ui.screens.campaign import words
from game.ui.screens.campaign.frame import STORY_SIZE, RunScene
from game.ui.screens.campaign.panels import paint_aside
from game.ui.screens.campaign.run import OpenRun
from systems.core.text import capitalized


def faces_words(tried: CheckAttempt) -> str:
    if not 1 < tried.needed <= SIDES:
        return "every die passes" if tried.needed <= 1 else "no die can pass"
    return f"a die passes on {tried.needed}{' or more' if tried.needed < SIDES else ''}"


def bonus_words(tried: CheckAttempt) -> str:
    terms = Counter((term.value, term.label.removesuffix(" level")) for term in tried.terms)
    return " + ".join((f"{n} × " if n > 1 else "") + f"{value} {stat}" for (value, stat), n in terms.items())


def paint_odds(canvas: Canvas, inside: FRect, name: str, tried: CheckAttempt) -> None:
    """The whole working of one hero's check."""
    x, y, check = inside.x, inside.y + 10, tried.check
    canvas.text(f"{name}'s odds".upper(), x, y, 14, GOLD, "display", room=inside.width)
    canvas.text(f"d10 + {bonus_words(tried)} must beat {check.difficulty}", x, y + 23, 15, room=inside.width)
    rerolled = ". EX rerolls one miss" if tried.rerolls else ""
    canvas.text(capitalized(faces_words(tried)) + rerolled, x, y + 43, 15, DIM, room=inside.width)
    y += 68
    if danger := tried.danger:
        what = "deals" if tried.harm >= 0 else "heals"
        canvas.icon(danger.color, x + 7, y, 15, DAMAGE[danger.color])
        canvas.text(
            f"Each failed die {what} {abs(tried.harm)} {danger.color.title()}", x + 20, y, 15, room=300
        )
        working = " ".join(f"×{term.value:g}" for term in tried.harm_terms if term.op == "x")
        if working:
            canvas.text(
                f"{danger.damage} {working}, for suit, level and Tolls", x + 20, y + 19, 13, DIM, room=308
            )
    else:
        canvas.text("A failed die does no harm here", x, y, 15, DIM, room=inside.width)
    for row, (verdict, chance) in enumerate(tried.odds().items()):
        (label, icon, color), at = VERDICTS[verdict], inside.bottom - 108 + row * 30
        canvas.icon(icon, x + 8, at, 16, color if chance else FAINT)
        canvas.text(label, x + 24, at, 15, TEXT if chance else FAINT, "medium")
        canvas.fill(FRect(x + 94, at - 6, 164, 12), INK)
        canvas.fill(FRect(x + 94, at - 6, 164 * float(chance), 12), color)
        canvas.text(percent(chance), inside.right, at, 16, TEXT if chance else FAINT, "display", 1)


class VisitScene(RunScene[Visit]):
    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run)
        self._place = self.campaign.encounter(self.step.stop)
        self._checks = {
            option.id: (int(option.subject), option.hero)
            for option in self.journey.options()
            if option.hero >= 0
        }
        self._looked_at = max(self._checks, key=lambda key: self._attempt(key).odds()["success"], default="")

    def _attempt(self, option: str) -> CheckAttempt:
        return attempt(self.journey, self.step.stop, *self._checks[option])

    @property
    def shown(self) -> object:
        self._looked_at = self.attended if self.attended in self._checks else self._looked_at
        return self._looked_at

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        place, options = self._place, self.journey.options()
        heroes = [self.heroes[self._checks[self._looked_at][1]]] if self._looked_at else self.heroes
        below, beside = self.paint_place(canvas, area, place.picture, heroes, place.figure)
        if self._looked_at:
            paint_odds(canvas, below, heroes[0].name, self._attempt(self._looked_at))
        else:
            paint_aside(
                canvas,
                below,
                "Between fights",
                "Wounds follow the party from fight to fight, as a share of each bar.",
                "Open a hero's sheet to turn LP into HP, to cast a Field heal, or to use an item.",
                "The top of each new act restores everything.",
            )
        y = self.paint_stop_heading(canvas, beside, self.step.stop, size=STORY_SIZE) + 14
        pitch = min(128, (beside.bottom - 46 - y) / len(place.choices))
        for number, choice in enumerate(place.choices):
            own = [option for option in options if option.subject == str(number)]
            rect = FRect(beside.x, y, beside.width, (pitch if choice.check else min(pitch, 104)) - 8)
            if choice.check:
                self._paint_check(canvas, rect, choice, own)
            else:
                self._paint_plain(canvas, rect, choice, own[0])
            y = rect.bottom + 8
        if self._checks:
            canvas.text("Click a hero to have them try.", beside.x, beside.bottom - 21, 15, DIM)
        if options[-1].verb == "leave":
            self.paint_onward(canvas, beside, options[-1], primary=False)

    def _paint_plain(self, canvas: Canvas, rect: FRect, choice: Choice, option: Option) -> None:
        campaign, outcome = self.campaign, choice.then or self._place.then
        finds = words.finds_tip(campaign, outcome)
        self.paint_option(canvas, rect, option, finds and f"{choice.label}\n{finds}")
        self._paint_prize(canvas, outcome, rect.x + 44, rect.centery, 56)
        gains, prices = words.gains(self.journey, outcome), words.prices(campaign, outcome, choice.cost)
        told = [(text, color) for text, color in ((gains, GOLD), (prices, ALARM)) if text]
        told = told or [("nothing gained, and nothing lost", DIM)]
        x, y, room = rect.x + 88, rect.centery - 11 * len(told), rect.width - 102
        canvas.text(choice.label, x, y, 18, FAINT if option.refusal else TEXT, "medium", room=room)
        for row, (text, color) in enumerate(told, 1):
            canvas.text(capitalized(text), x, y + 2 + row * 21, 15, color, room=room)

    def _paint_prize(self, canvas: Canvas, outcome: Outcome, x: float, y: float, size: float) -> None:
        """The best of what a choice brings."""
        if outcome.lanterns:
            paint_art(canvas, "life-lantern", x, y, size)
        elif finds := words.named_finds(self.campaign, outcome):
            paint_thing(canvas, self.campaign, finds[0], x, y, size)
        elif outcome.gold and not (outcome.finds or outcome.picks):
            paint_art(canvas, "gold", x, y, size)
        else:
            drawn = next(iter((*outcome.picks, *outcome.finds, *outcome.drops)), "")
            kinds = (
                (outcome.uncovers, "eye", SP),
                (drawn, words.THING_ICONS.get(drawn, "gift"), GOLD),
                (self.journey.healing_for(outcome.heal) > outcome.exp, "heart", ALLY),
                (outcome.exp, "star", GOLD),
            )
            icon, color = next((kind[1:] for kind in kinds if kind[0]), ("stairs", DIM))
            canvas.icon(icon, x, y, size * 0.72, color)

    def _paint_check(self, canvas: Canvas, rect: FRect, choice: Choice, options: list[Option]) -> None:
        campaign, check, then = self.campaign, choice.check, choice.then or self._place.then
        assert check
        canvas.panel(rect, EDGE, PANEL, PANEL, 7)
        x, room = rect.x + 14, rect.width - 28 - 66 * len(options)
        canvas.text(
            choice.label, x, rect.y + 19, 17, FAINT if options[0].refusal else TEXT, "medium", room=room
        )
        canvas.icon(CHECK_ICONS[check.kind], x + 7, rect.y + 41, 14, DIM)
        passes = f"{check.successes} pass{'es' if check.successes > 1 else ''}"
        race = f"{check.kind.title()} {check.difficulty} · {passes} before {check.failures} fail"
        canvas.text(race + ("s" if check.failures > 1 else ""), x + 20, rect.y + 41, 14, DIM, room=room - 20)
        gains = capitalized(words.outcome_words(self.journey, then, choice.cost))
        prize = FRect(x, rect.y + 52, room, rect.height - 56)
        size = min(38, prize.height)
        self._paint_prize(canvas, then, x + size / 2 - 4, prize.centery, size)
        most = max(1, int(prize.height + 2) // 18)
        canvas.centred_paragraph(gains, x + size + 2, prize.centery, room - size - 2, 14, GOLD, most)
        losses = words.outcome_words(self.journey, choice.otherwise or self._place.otherwise)
        tip = words.lines(
            choice.label,
            f"On success: {gains or 'nothing'}",
            f"Otherwise: {losses or 'nothing'}",
            words.finds_tip(campaign, then),
        )
        for column, option in enumerate(options):
            at = FRect(rect.right - 6 - (len(options) - column) * 66, rect.centery - 42, 62, 84)
            self._paint_hero(canvas, at, option, tip)

    def _paint_hero(self, canvas: Canvas, rect: FRect, option: Option, tip: str) -> None:
        odds = self._attempt(option.id).odds()
        canvas.panel(rect, GOLD if option.id == self._looked_at else EDGE, BUTTON, PANEL, 5)
        face = FRect(rect.x + 6, rect.y + 6, 50, 50)
        portrait(canvas, self.heroes[option.hero].figure, "player", face, faded=bool(option.refusal))
        canvas.text(percent(odds["success"]), rect.centerx, rect.bottom - 14, 15, TEXT, "display", 0.5, 58)
        for verdict in ("death", "madness"):
            if odds[verdict]:
                canvas.disc(face.right - 5, face.bottom - 6, 10, INK, VERDICTS[verdict][2])
                canvas.icon(VERDICTS[verdict][1], face.right - 5, face.bottom - 6, 13, VERDICTS[verdict][2])
        canvas.targets.append(self.open_run.target(option, rect, tip))
