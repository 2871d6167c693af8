"""Holds the shading and the worst cases against a turn as it then happened. `forecasts` calls it."""

from components.grid import GAPS, WALKABLE
from systems.core.events import BarsChanged, Fell
from systems.mechanics.sanity import WentInsane
from systems.zobo import events as grid
from systems.zobo.bounds.danger import END_OF_TURN
from systems.zobo.geometry import tile


def _told(picture, step):
    return {square for tell in picture.tells if tell.step == step for square in tell.squares}


def _marked(picture, preview, step):
    return _told(picture, step) | set(preview.danger.at(max(1, step)))


def _stray_attacks(picture, preview, happened, counts):
    """A monster's attack covers only marked floor, whether or not anyone is there."""
    for step, event in happened:
        is_foes = isinstance(event, grid.Attacked) and event.unit in {u.id for u in picture.on_field("enemy")}
        if is_foes and 0 < step < END_OF_TURN:
            counts["attacks"] += 1
            floor = {at for at in event.squares if tile(picture.rows, at) in WALKABLE + GAPS}
            if outside := floor - _marked(picture, preview, step):
                yield f"step {step}: {event.unit}'s {event.name} covers {sorted(outside)}, which are unmarked"


def _how_shown(picture, preview, step, blow, stood):
    """The first of the ways in which the screen showed that a blow could come."""
    told = [tell for tell in picture.tells if tell.step == step and not stood.isdisjoint(tell.squares)]
    if any(tell.unit in (blow.source, getattr(blow, "giver", "")) for tell in told):
        return "told"
    if not stood.isdisjoint(_marked(picture, preview, step)):
        return "shaded"
    foreseen = (each for each in preview.events if type(each) is type(blow))
    if any((each.unit, each.source, each.label) == (blow.unit, blow.source, blow.label) for each in foreseen):
        return "forecast"
    # A status or a passive of the hero's own goes wherever the hero does.
    return "carried" if blow.source == blow.unit and not getattr(blow, "cause", "") else "unshown"


def _stray_hits(picture, preview, happened, counts):
    at = {hero.id: hero.at for hero in picture.on_field("player")}
    stood, now = {}, None
    for step, event in happened:
        if step != now:
            stood, now = {hero: {square} for hero, square in at.items()}, step
        if isinstance(event, grid.Moved) and event.unit in at:
            at[event.unit] = event.to
            stood[event.unit].add(event.to)
        elif isinstance(event, grid.Attacked):
            # An attack takes a hero where the step's moves have left them.
            stood |= {hero: {at[hero]} for hero in event.targets if hero in at}
        elif (
            isinstance(event, BarsChanged) and event.unit in at and min(event.hp_change, event.sp_change) < 0
        ):
            how = _how_shown(picture, preview, step, event, stood[event.unit])
            counts["blows"] += 1
            counts[f"HP {how}"] += max(0, -event.hp_change)
            if how == "unshown":
                yield f"step {step}: {event} at {stood[event.unit]} was neither told nor shaded"


def _past_the_worst(picture, preview, happened, counts):
    for hero in picture.on_field("player"):
        risk, own = (
            preview.danger.risks[hero.id],
            [e for e in happened if getattr(e[1], "unit", "") == hero.id],
        )
        counts["worst cases"] += 1
        # The bars as each step ends.
        ends = {}
        for step, event in own:
            if isinstance(event, BarsChanged):
                ends[step] = event.hp, event.sp or 0
            elif isinstance(event, grid.Endured):
                ends[step] = 1, ends.get(step, (0, hero.sp or 0))[1]
            elif (isinstance(event, Fell) and not risk.may_die) or (
                isinstance(event, WentInsane) and not risk.may_go_insane
            ):
                yield f"{event}, and the worst case was {risk}"
        for step, (hp, sp) in ends.items():
            if hero.hp - hp > risk.hp or (hp and (hero.sp or 0) - sp > risk.sp):
                yield f"step {step}: {hero.id} has {hp, sp} of {hero.hp, hero.sp}, past {risk}"


def false_safety(picture, preview, happened, counts):
    """`happened` is each event of the turn, with its step."""
    floor = {(x, y) for y, row in enumerate(picture.rows) for x, kind in enumerate(row) if kind in WALKABLE}
    for step in {step for step, _ in happened if 0 < step < END_OF_TURN}:
        counts["floor"] += len(floor)
        counts["floor shaded"] += len(floor.intersection(preview.danger.at(step)))
    for check in (_stray_attacks, _stray_hits, _past_the_worst):
        yield from check(picture, preview, happened, counts)


def summary(counts):
    hp = ", ".join(
        f"{counts[f'HP {how}']:,} {how}" for how in ("told", "shaded", "forecast", "carried", "unshown")
    )
    shaded = counts["floor shaded"] / max(1, counts["floor"])
    return (
        f"{counts['attacks']:,} monsters' attacks, {counts['blows']:,} blows on heroes and "
        f"{counts['worst cases']:,} worst cases were checked. HP lost: {hp}. "
        f"{shaded:.0%} of the floor was shaded."
    )
