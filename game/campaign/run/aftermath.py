"""What a finished fight leaves: wounds, deaths, spoils, and perhaps one lantern fewer."""

from collections import Counter
from typing import Any

from game.battle import Battle
from game.campaign.heroes.sheets import bars_of, sheet_number
from game.campaign.heroes.staging import hero_id
from game.campaign.heroes.wounds import share_of
from game.campaign.model.common import MOST_HEROES
from game.campaign.model.state import WHOLE, AnyStep, Ending, Fighting, Fought, Note, Revival, Told
from game.campaign.run.fight_start import muster
from game.campaign.run.growth import die, price_of_death
from game.campaign.run.rewards import Payout
from game.campaign.run.situation import Situation
from game.lab.readers import sides_of
from systems.core.events import Damaged, credited

_HEADLINES = {"player": "Victory", "escaped": "Escaped", "draw": "A draw is a defeat"}


class Aftermath:
    def __init__(self, now: Situation, step: Fighting, battle: Battle) -> None:
        self._now, self._step, self._battle = now, step, battle
        self._fight, self._result, self._payout = now.file.fight[step.stop], battle.result(), Payout(now)
        self._units = {unit.id: unit for unit in battle.scenario.units}
        self._allies = {unit for unit, side in sides_of(battle).items() if side == "player"}
        # A fight that is given up has no winner.
        self._won, self._escaped = battle.winner == "player", battle.winner == "escaped"
        self._lost = not (self._won or self._escaped)
        # A run is not won by losing its last fight, boss or not.
        self._must_be_won = self._fight.boss or isinstance(now.run.steps[-1], Ending)
        self._hits = [event for event in battle.events if isinstance(event, Damaged) and event.amount > 0]

    def settle(self) -> list[AnyStep]:
        """The steps that follow. The loss of the last lantern clears all the others."""
        now, run, fight, payout = self._now, self._now.run, self._fight, self._payout
        for hero, unit in zip(self._step.chosen, self._step.scenario["unit"], strict=False):
            self._count_damage(hero)
            self._carry_wounds(hero, unit)
            self._settle_state(hero)
        result = "won" if self._won else "escaped" if self._escaped else "lost"
        floor, orders = len(run.trail[-1]) - 1, sum(each.side == "player" for each in self._battle.answers)
        run.fought.append(Fought(now.act_number, floor, self._step.stop, result, orders))
        if not self._lost:
            deaths = sum(isinstance(step, Revival) for step in payout.steps)
            # Of several, the last says how things stand, unless one has put a lantern out.
            notes = [note for _ in range(deaths) for note in price_of_death(now)]
            payout.notes += [note for note in notes if note.bad][-1:] or notes[-1:]
        if self._won:
            run.totals.won += 1
            self._reward()
        elif self._escaped:
            run.totals.escaped += 1
            payout.notes.append(Note("escape", "No spoils, but no lantern is lost"))
        else:
            run.totals.lost, run.lanterns = run.totals.lost + 1, run.lanterns - 1
            text = f"A lantern goes out: {run.lanterns or 'none'} left"
            payout.notes.append(Note("lantern", text, bad=True, picture="dead-lantern"))
        title = _HEADLINES.get(self._battle.winner or "", "Defeat")
        text = fight.then.text if self._won else ""
        if not run.lanterns:
            run.steps[1:] = [Ending(won=False, given_up=not self._battle.winner)]
        elif self._must_be_won and not self._won:
            # Only a lantern buys full bars, or running away would be the best rest.
            state = "whole again" if self._lost else "wounds and all"
            text = f"There is no other way down. The party gathers itself, {state}, for another try."
            for each in run.heroes if self._lost else ():
                each.shares |= {bar: WHOLE for bar, share in each.shares.items() if share or bar != "hp"}
            run.steps.insert(1, muster(now, self._step.stop))
        elif not self._won:
            text = "The party finds a way round, and goes on down with nothing to show for it."
        told = Told(
            title, text, "chest" if self._won else "stair", payout.notes, "win" if self._won else "loss"
        )
        return [told] if isinstance(run.steps[1], Ending) else [told, *payout.steps]

    def _count_damage(self, hero: int) -> None:
        deeds, key = self._now.run.heroes[hero].deeds, hero_id(hero)
        dealt, taken = deeds.dealt, deeds.taken
        for hit in self._hits:
            lost = -hit.hp_change - hit.sp_change
            if hit.unit == key:
                deeds.taken += lost
            elif credited(hit) == key and hit.unit not in self._allies:
                deeds.dealt, deeds.best_hit = deeds.dealt + lost, max(deeds.best_hit, hit.amount)
        if self._hits:
            tally = f"Dealt {deeds.dealt - dealt}, took {deeds.taken - taken}"
            self._payout.notes.append(Note("sword", tally, hero))

    def _carry_wounds(self, hero: int, unit: dict[str, Any]) -> None:
        record, rules = self._now.run.heroes[hero], self._fight.rules
        ended = self._result["units"][unit["id"]]
        for bar, name in bars_of(rules, self._step.scenario.get("mix", ())).items():
            if name in unit["start"] and ended[name] != unit["start"][name]:
                record.shares[bar] = share_of(ended[name], sheet_number(unit, rules, name))
        if "items" in ended:
            used = Counter(item["id"] for item in unit["items"]) - Counter(ended["items"])
            for key in used.elements():
                record.items.remove(key)

    def _settle_state(self, hero: int) -> None:
        now, payout = self._now, self._payout
        record, state = now.run.heroes[hero], self._result["units"][hero_id(hero)]["state"]
        if state == "dead" or (state in ("dazed", "insane") and self._lost):
            self._record_death(hero, state)
            return
        if self._won:
            bars = now.bars(hero)
            bars.restore("sp", now.house.calm)
            bars.recover("hp")
            bars.recover("mp")
        if state == "dazed":
            record.shares["hp"] = 1
            payout.notes.append(Note("dazed", "Comes round with 1 HP", hero, bad=True))
            payout.maybe_afflict(hero)
        elif state == "insane" or not record.shares["sp"]:
            payout.talk_down(hero)

    def _record_death(self, hero: int, state: str) -> None:
        now, fight, key = self._now, self._fight, hero_id(hero)
        marks = {
            "madness": state == "insane" or not now.run.heroes[hero].shares["sp"],
            "boss": fight.boss,
            "duel": fight.heroes < MOST_HEROES,
            "rout": self._lost,
        }
        causes, source, words = [fight.rules], "", f"Lost at {fight.title}"
        last = next((hit for hit in reversed(self._hits) if hit.unit == key), None)
        if last and (killer := self._units.get(credited(last))):
            unit = next(unit for unit in self._step.scenario["unit"] if unit["id"] == key)
            marks["heavy"] = last.amount * 100 >= sheet_number(unit, fight.rules, "hp") * now.house.heavy_blow
            marks["ally"] = killer.side == "player" and credited(last) != key
            causes, source = [*causes, last.damage], killer.figure
            fate = "Driven mad" if state == "insane" else "Felled"
            words = f"{fate} by {killer.name}'s {last.label}: {last.amount} {last.damage.title()} damage"
        causes += [mark for mark, holds in marks.items() if holds]
        revival = die(now, hero, causes, source, words)
        revival.whole = self._must_be_won and self._lost
        self._payout.steps.append(revival)
        self._payout.notes.append(Note("skull", "Died", hero, bad=True))

    def _reward(self) -> None:
        then, spoils = self._fight.then, self._result.get("rewards") or {}
        drops = [key for key in spoils.get("drops", ()) if key in self._now.file.item]
        more = {"exp": then.exp + spoils.get("exp", 0), "gold": then.gold + spoils.get("gold", 0)}
        self._payout.deal(then.model_copy(update={**more, "finds": [*then.finds, *drops]}))
        for _ in self._result.get("bonus", ()):
            self._payout.notes.append(Note("star", "A bonus objective is met"))
            self._payout.deal(self._now.act.bonus)
