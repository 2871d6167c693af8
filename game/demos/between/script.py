"""Plays a script's lines as choices in a real run, and notes what each one does."""

from collections.abc import Iterator, Sequence
from typing import Any

from game.campaign.heroes.checks import percent, score
from game.campaign.model.perks import Gift, Suit
from game.campaign.model.state import (
    NOBODY,
    AnyStep,
    Crossroads,
    Find,
    Revival,
    Rolled,
    Told,
    Visit,
)
from game.campaign.run.growth import tolls_owed
from game.campaign.run.journey import Journey
from game.campaign.run.situation import Option
from game.campaign.run.visits import attempt
from game.demos.between.moments import EVENT_FIELDS, LABELS, HeroState, Moment, standing
from game.lab.values import BadValue
from systems.core.arithmetic import number_text, working
from systems.core.narration import Line
from systems.core.text import fold, shorten, suggest


def _changes(before: Sequence[HeroState], after: Sequence[HeroState]) -> Iterator[str]:
    for (hero, old), (_, new) in zip(before, after, strict=True):
        keys = [key for key in LABELS if old[key] != new[key]]
        if parts := [f"{LABELS[key]} {number_text(old[key])} → {number_text(new[key])}" for key in keys]:
            yield f"{hero.name}: {', '.join(parts)}"


def _plain(words: str) -> str:
    return fold(words.replace("-", " ").replace("’", "'")).rstrip(".")


class Rehearsal:
    def __init__(self, journey: Journey, ids: Sequence[str], rolls: Sequence[int]) -> None:
        self._now, self._ids, self._rolls = journey, list(ids), list(rolls)
        self.moments: list[Moment] = []
        self.start = self.party = self._standings()

    def _standings(self) -> list[HeroState]:
        return [standing(self._now, hero) for hero in self._now.party]

    def _note(
        self, kind: str, hero: int, text: str, fields: dict[str, Any], after: list[HeroState] | None = None,
        sums: str = "", **about: Any,
    ) -> None:  # fmt: skip
        before, self.party = self.party, after or self._standings()
        line = Line(text, working=sums or "; ".join(_changes(before, self.party)))
        self.moments.append(Moment(kind, hero, before, self.party, line, fields, **about))

    def play(self, line: str) -> None:
        """Raises BadValue."""
        who, _, words = line.rpartition(":")
        who, words = fold(who) or self._ids[0], _plain(words)
        if who not in self._ids:
            raise BadValue(f"'{shorten(who)}' is not one of this demo's heroes{suggest(who, self._ids)}")
        hero, (verb, _, name) = self._ids.index(who), words.partition(" ")
        if found := self._find_option(hero, words):
            self._choose(hero, found)
        elif verb in ("visit", "find"):
            self._open(hero, verb, name)
        elif words:
            labels = dict.fromkeys(option.label for _, option in self._on_offer(hero))
            hint = suggest(words, [*labels, "Visit STOP", "Find THING"])
            raise BadValue(f"'{shorten(line)}' is not a choice that {who.title()} has now{hint}")

    def _open(self, hero: int, verb: str, name: str) -> None:
        now, file = self._now, self._now.file
        if dead := [each.name for each in now.run.heroes if not each.shares["hp"]]:
            raise BadValue(f"{dead[0]} is dead; choose a Toll first")
        if verb == "visit":
            names = {key: stop.title for key, stop in (file.work | file.event | file.rest).items()}
        else:
            names = {key: thing.name for key, thing in {**file.weapon, **file.suit, **file.gift}.items()}
        key = next((key for key, title in names.items() if name in (_plain(key), _plain(title))), None)
        if key is None:
            what = "work, an event or a rest" if verb == "visit" else "a weapon, a suit or a gift"
            raise BadValue(f"'{shorten(name)}' is not {what} of {file.title}{suggest(name, names)}")
        now.run.steps.insert(0, Visit(key) if verb == "visit" else Find(key))
        if verb == "find":
            self._note("found", hero, f"Found: {names[key]}", self._about_thing(key), subject=key)

    def _about_thing(self, key: str) -> dict[str, Any]:
        thing, kind = self._now.campaign.thing(key), self._now.campaign.kind_of_thing(key)
        slot, level = isinstance(thing, Gift) and thing.slot, isinstance(thing, Suit) and thing.level
        return {"name": thing.name, "kind": kind, "slot": slot or None, "level": level or None}

    def _on_offer(self, hero: int) -> Iterator[tuple[AnyStep, Option]]:
        """Of every step that waits, so that a script need not answer those that it is not about."""
        steps = self._now.run.steps
        for step in list(steps):
            steps.insert(0, step)
            is_idle = isinstance(step, Crossroads)
            options = self._now.field_options(hero) if is_idle else self._now.options()
            del steps[0]
            yield from ((step, option) for option in options if option.hero in (hero, NOBODY))

    def _find_option(self, hero: int, words: str) -> tuple[AnyStep, Option] | None:
        for step, option in self._on_offer(hero):
            names = [option.label, option.verb]
            if isinstance(step, Visit) and option.verb == "choose":
                check = self._now.campaign.encounter(step.stop).choices[int(option.subject)].check
                names += [check.kind] if check else []
            if words in map(_plain, names):
                return step, option
        return None

    def _choose(self, hero: int, found: tuple[AnyStep, Option]) -> None:
        now, (step, option) = self._now, found
        name, subject = now.run.heroes[hero].name, step.thing if isinstance(step, Find) else option.subject
        subject = subject if now.campaign.kind_of_thing(subject) or option.verb == "toll" else ""
        if option.refusal:
            fields = {"name": option.label, "reason": option.refusal}
            self._note(
                "refused", hero, f"{option.label} is refused: {option.refusal}", fields, subject=subject
            )
            return
        if not isinstance(step, Crossroads):
            now.run.steps[:] = [step, *(each for each in now.run.steps if each is not step)]
        # Only a check's dice are forced: a pick among three things could not use a d10's face.
        if isinstance(step, Visit) and option.hero != NOBODY:
            now.forced.extend(self._rolls)
            now.choose(option)
            self._rolls, rolled = list(now.forced), now.step
            now.forced.clear()
            assert isinstance(rolled, Rolled)
            self._race(rolled)
            return
        now.choose(option)
        kind = option.verb if option.verb in EVENT_FIELDS else "chose"
        offers = next((each.offers for each in reversed(self.moments) if subject in each.offers), ())
        fields, text = self._about_choice(option, subject), f"{name}: {option.label}"
        self._note(kind, hero, text, fields, subject=subject, offers=offers)
        self._tell(self.moments[-1].before)

    def _about_choice(self, option: Option, subject: str) -> dict[str, Any]:
        now = self._now
        if option.verb == "toll":
            toll = now.file.toll[subject]
            return {"name": toll.name, "kind": toll.kind, "text": toll.text}
        if option.verb == "endure":
            return {"name": option.label, "heal": now.profile(option.hero).calling.endurance}
        if option.verb == "field":
            caster, number = map(int, option.subject.split("."))
            spell, left = now.profile(caster).calling.field[number], now.bars(caster).value("mp")
            costs = {"heal": spell.heal, "mp": spell.mp, "mp_left": left}
            return {"name": spell.name, "caster": self._ids[caster], **costs}
        return self._about_thing(subject) if subject else {"name": option.label}

    def _race(self, step: Rolled) -> None:
        now, hero = self._now, step.hero
        tried, place = attempt(now, step.stop, step.choice, hero), now.campaign.encounter(step.stop)
        check, danger, odds, start = tried.check, tried.danger, tried.odds(), self.party
        name = start[hero].hero.name
        about: dict[str, Any] = {"stop": step.stop, "attempt": tried}
        fields: dict[str, Any] = {
            **check.model_dump(),
            **{"place": place.title, "bonus": tried.bonus, "needed": tried.needed, "harm": tried.harm},
            **{"chance": percent(odds["success"]), "risk": percent(odds["death"] + odds["madness"])},
            **{"damage": danger and danger.damage, "color": danger and danger.color},
        }
        text = f"{name} tries a {check.kind} check of {check.difficulty} at {place.title}, at +{tried.bonus}"
        sums = f"A failed die: {working(tried.harm_terms, tried.harm)}" if danger else ""
        self._note("check", hero, text, fields, None, sums, **about)
        for count, die in enumerate(step.dice, 1):
            (passes, fails), total = score(step.dice[:count]), die.face + tried.bonus
            after, (hp, sp) = list(start), tried.bars_after(fails)
            after[hero] = HeroState(start[hero].hero, start[hero].facts | {"hp": hp, "sp": sp})
            fields = {"face": die.face, "total": total, "difficulty": check.difficulty}
            fields |= {"passed": die.passed, "void": die.void, "passes": passes, "fails": fails}
            fate = "is rolled again" if die.void else "passes" if die.passed else "fails"
            text = f"{die.face} + {tried.bonus} = {total} {fate}"
            self._note("rolled", hero, text, fields, after, dice=step.dice[:count], **about)
        now.choose(now.options()[0])
        (passes, fails), verdict = score(step.dice), tried.verdict(step.dice)
        fields, ended = {"verdict": verdict, "passes": passes, "fails": fails}, self._standings()
        # A truth that is uncovered is a moment of its own.
        is_same = [old.hero.uncovered == new.hero.uncovered for old, new in zip(start, ended, strict=True)]
        after = [new if same else old for same, old, new in zip(is_same, self.party, ended, strict=True)]
        self._note("settled", hero, f"The check ends in {verdict}", fields, after, dice=step.dice, **about)
        self._tell(start, step.stop)

    def _tell(self, start: Sequence[HeroState], stop: str = "") -> None:
        """Passes the steps that ask nothing, and notes any truth or death that the last choice led to."""
        now = self._now
        now.run.steps[:] = [step for step in now.run.steps if not isinstance(step, Told)]
        for hero, (old, facts) in enumerate(start):
            if now.run.heroes[hero].uncovered and not old.uncovered:
                name, was = now.profile(hero).unique_toll.name, facts["unique_toll"]
                text = f"{old.name} remembers a first death: {was} becomes {name}"
                self._note("uncovered", hero, text, {"name": name, "was": was}, stop=stop)
        for step in now.run.steps:
            if isinstance(step, Revival) and start[step.hero].facts["hp"]:
                offers = tolls_owed(now, step)
                fields = {"causes": step.causes[:-1], "offers": [now.file.toll[key].name for key in offers]}
                self._note("died", step.hero, step.words, fields, stop=stop, offers=offers)
