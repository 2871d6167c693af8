"""The dialogs that fill in a key or add an item, one question after another.

Each works on a draft and hands the next draft on, so closing any of them leaves the fight as it was.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.edit import building, choices, renaming
from game.edit.choices import Choice
from game.edit.deleting import dropping
from game.edit.nodes import GRANT, Node, node_at
from game.edit.revision import Revision
from game.edit.roles import condition_keys, effect_class, recipient_of, role_of
from game.edit.words import label_of
from game.load.catalog import BASE
from game.load.entries import TEMPLATE
from game.scenario.read.lines import Path
from game.ui.screens.editor import cards
from game.ui.screens.editor.prompts import Prompts, Then, title_of
from game.ui.screens.shared.gallery import Card, Gallery
from systems.core.text import fold, titled

_NONE_YET = {"reserve": "no unit is waiting; turn on Summoned in one's sheet first"}


class Asker(Prompts):
    def _set_id(self, path: Path, then: Then, fight: Revision, key: str) -> None:
        self._step(partial(building.with_id, fight, path, key), path, then)

    def _pick(self, title: str, note: str, found: list[Card], otherwise: str = "") -> None:
        if found:
            self._app.open(Gallery(self._app, title, lambda: found, note))
        else:
            self._scene.toast(otherwise or "there is nothing more to choose from")

    def _completing(self, path: Path, then: Then) -> Then:
        """Goes on asking until what is at a path has all that it needs."""

        def go_on(fight: Revision, _: Path) -> None:
            if (need := building.next_need(fight, path)) is None:
                then(fight, path)
            else:
                self.value(fight, need, go_on)

        return go_on

    def value(self, fight: Revision, path: Path, then: Then) -> None:
        node = node_at(fight, path)
        kind, holder, key = node.kind, node.parent, path[-1]
        if holder and role_of(holder.kind) == "effect" and key in ("do", "on"):
            (self._effect if key == "do" else self._recipient)(fight, holder, then)
        elif kind.sort == "list" and kind.names:
            self._tick(fight, node, then)
        elif kind.item or role_of(kind) == "condition":
            self.item(fight, path, then)
        elif node.entry:
            self._gear(fight, node, then)
        elif kind.names:
            self._id(fight, node, node.value, partial(self._set_id, path, then), then)
        elif (listed := choices.listed_for(fight, node)) is not None:
            self._choice(fight, node, listed, then)
        elif kind.model:
            self._set(fight, path, self._completing(path, then), kind.starter())
        elif kind.sort == "switch":
            self._set(fight, path, then, (kind.default if node.value is None else node.value) is not True)
        else:
            self._type(fight, node, then)

    def item(self, fight: Revision, path: Path, then: Then) -> None:
        """Add to a list, to a table of named things, or to a condition."""
        group = node_at(fight, path)
        items = group.kind.default if group.value is None else group.value
        count = len(items) if isinstance(items, list | dict) else int(bool(items))
        if count >= group.kind.most:
            self._scene.toast(f"it has room for only {count}")
        elif group.kind.item is None:
            self._condition(fight, group, then, [])
        elif group.kind.sort == "named":
            self._named_item(fight, group, then)
        else:
            place = (*path, count)
            node, role = node_at(fight, place), role_of(group.kind.item)
            if role == "effect":
                self._effect(fight, node, then)
            elif role:
                rule = {"objective": self._objective, "trigger": self._trigger}.get(role)
                self._set(fight, place, partial(rule, then) if rule else then, building.starter(fight, place))
            else:
                self.value(fight, place, then)

    def _named_item(self, fight: Revision, group: Node, then: Then) -> None:
        path, kind = group.path, group.kind
        assert kind.item

        def add(draft: Revision, key: str) -> None:
            place = (*path, key)
            if kind.innermost.model and not (kind.item and kind.item.item):
                self._set(draft, place, then, building.starter(draft, place))
            else:
                self.value(draft, place, then)

        if len(path) == 1 and group.entry:
            self._entry(fight, group, then)
        elif role_of(kind.item) == "passive":
            self._passive(fight, node_at(fight, (*path, "new")), then, is_new=True)
        elif kind.names:
            self._id(fight, group, None, add, then)
        elif kind.choices:
            left = [Choice(key, label_of(key)) for key in kind.choices if key not in group.table]
            self._pick(title_of(group), kind.about, cards.plain(left, partial(add, fight)))
        else:
            self._name(fight, path, f"Add to {title_of(group)}", partial(add, fight))

    # Ids and entries

    def _id(
        self, fight: Revision, node: Node, old: Any, take: Callable[[Revision, str], object], then: Then
    ) -> None:
        names = node.kind.names
        offered = [each for each in choices.named_by(fight, node) if each.id not in node.table]
        found = cards.ticked(cards.of_ids(fight, names, offered, partial(take, fight)), [old])
        group = choices.entry_kind(fight, names) or names
        if node.path[-1] != BASE and group in (
            "zone",
            "counter",
            "status",
            "tile",
            choices.entry_kind(fight, TEMPLATE),
        ):
            new = partial(self._new, fight, group, lambda draft, path: take(draft, str(path[1])))
            found.insert(0, cards.new(group, new))
        self._pick(
            title_of(node), node.kind.about, found + self._none(fight, node, then), _NONE_YET.get(names, "")
        )

    def _none(self, fight: Revision, node: Node, then: Then) -> list[Card]:
        if not node.kind.optional or node.value is None or node.kind.item:
            return []
        clear = partial(self._step, partial(building.clearing, fight, node.path), node.path, then)
        return [Card("none", "None", "", clear)]

    def _tick(self, fight: Revision, node: Node, then: Then) -> None:
        old = [fold(str(key)) for key in node.value] if isinstance(node.value, list) else []
        chosen, offered = list(old), choices.named_by(fight, node)
        offered += [Choice(key, key) for key in old if all(each.id != key for each in offered)]

        def toggle(key: str) -> None:
            chosen.remove(key) if key in chosen else chosen.append(key)

        def done() -> None:
            if chosen and chosen != old and node.kind.names == GRANT:
                self._step(partial(dropping, fight, node.path[:-1], chosen), node.path, then)
            elif chosen and chosen != old:
                self._set(fight, node.path, then, chosen)
            elif old and not chosen:
                self._step(partial(building.clearing, fight, node.path), node.path, then)

        found = cards.of_ids(fight, node.kind.names, offered, toggle)
        note = "Tick each one, then press Done."
        self._app.open(
            Gallery(self._app, title_of(node), partial(cards.ticked, found, chosen), note, True, done)
        )

    def _gear(self, fight: Revision, node: Node, then: Then) -> None:
        take = partial(self._set, fight, node.path, then)
        offered = [Choice(key, key) for key in fight.catalog.ids(node.entry)]
        found = cards.of_ids(fight, node.entry, offered, take)
        if not isinstance(node.value, dict):
            own = partial(take, building.starter(fight, node.path))
            found.append(Card("blank", "From nothing", f"A new {node.entry}, for this unit alone.", own))
        self._pick(title_of(node), node.kind.about, found + self._none(fight, node, then))

    def _entry(self, fight: Revision, group: Node, then: Then) -> None:
        kind = group.entry

        def change(key: str) -> None:
            self._step(partial(building.owning, fight, kind, key), (kind, key), then)

        shipped = [Choice(key, key) for key in fight.catalog.ids(kind) if key not in group.table]
        found = [
            cards.new(kind, partial(self._new, fight, kind, then)),
            *cards.of_ids(fight, kind, shipped, change),
        ]
        self._pick(f"Add a {kind}", "Make a new one, or choose one to change for this fight.", found)

    def _new(self, fight: Revision, kind: str, then: Then) -> None:
        """An entry, a zone or a counter."""

        def named(key: str) -> None:
            path = kind, key
            if kind == "counter":
                then(fight, path)
                return
            go_on = (
                then
                if kind != "status"
                else lambda draft, _: self._passive(draft, node_at(draft, path), then)
            )
            self._set(fight, path, go_on, building.starter(fight, path))

        self._name(fight, (kind,), f"A new {kind}", named)

    # Rules

    def _effect(self, fight: Revision, node: Node, then: Then) -> None:
        def take(do: str) -> None:
            if effect_class(node) and do == fold(node.table["do"]):
                return
            made = partial(building.with_effect, fight, node.path, do)
            self._step(made, node.path, self._completing(node.path, then))

        assert node.parent
        found = cards.ticked(cards.plain(choices.effects(fight, node.parent), take), [node.table.get("do")])
        holder = node.parent.parent
        if (
            holder
            and role_of(holder.kind) == "trigger"
            and not (node.parent.value or holder.table.get("say"))
        ):
            say = partial(self.value, fight, (*holder.path, "say"), then)
            found.append(Card("say", "Say a line", "Shows the player a line, and changes nothing.", say))
        when = holder.table.get("when") if holder else None
        moments = choices.moments(fight, holder) if holder and when else ()
        moment = next((f"{each.name}: what happens?" for each in moments if each.id == when), "")
        self._pick(moment or "What does it do?", "", found)

    def _recipient(self, fight: Revision, effect: Node, then: Then) -> None:
        def take(key: str) -> None:
            if key not in effect.kinds:
                self._step(
                    partial(building.with_recipient, fight, effect.path, key), (*effect.path, "on"), then
                )
            elif key in effect.table:
                self.value(fight, (*effect.path, key), then)
            elif draft := self._scene.attempt(partial(building.with_recipient, fight, effect.path, None)):
                self.value(draft, (*effect.path, key), then)

        offered = choices.recipients(fight, effect)
        old = [each.id for each in offered if each.id in effect.table] or [recipient_of(effect)]
        self._pick("Whom is it for?", "", cards.ticked(cards.plain(offered, take), old))

    def _passive(self, fight: Revision, node: Node, then: Then, is_new: bool = False) -> None:
        """Asks what a new passive or status does."""

        def start(stem: str, table: dict[str, Any], key: str) -> None:
            taken = renaming.ids_beside(fight, node.path[:-1])
            path = (*node.path[:-1], building.fresh_id(stem, taken)) if is_new else node.path
            done = self._completing(path, then)
            ask = (lambda draft, _: self.value(draft, (*path, key), done)) if key else done
            if is_new:
                self._set(fight, path, ask, table)
            elif table:
                self._set(fight, (*path, "when"), ask, table["when"])
            else:
                ask(fight, path)

        moments = choices.moments(fight, node)
        found = cards.plain(moments, lambda when: start(f"on-{when}", {"when": when}, ""))
        found += cards.plain(choices.bonuses(node), lambda key: start(key.replace("_", "-"), {}, key))
        note = (
            "Effects at some moment, or a change for as long as it is held."
            if len(found) > len(moments) > 0
            else ""
        )
        is_entry = node.path[0] in ("status", "tile")
        self._pick(f"What does {titled(None, str(node.path[1])) if is_entry else 'it'} do?", note, found)

    def _condition(self, fight: Revision, node: Node, then: Then, more: list[Card]) -> None:
        def take(key: str) -> None:
            self.value(fight, (*node.path, key), lambda draft, _: then(draft, node.path))

        keys = [key for key in condition_keys(node) if key not in node.table]
        offered = [Choice(key, label_of(key), node.kinds[key].about) for key in keys]
        first = {"win": "Win when?", "lose": "Lose when?", "bonus": "A bonus for what?"}.get(
            str(node.path[0])
        )
        is_first = len(keys) == len(condition_keys(node))
        self._pick(
            (first or "When?") if is_first else "And what else?", "", cards.plain(offered, take) + more
        )

    def _objective(self, then: Then, fight: Revision, path: Path) -> None:
        self._condition(fight, node_at(fight, path), then, [])

    def _trigger(self, then: Then, fight: Revision, path: Path) -> None:
        done = self._completing(path, then)
        every = partial(self.value, fight, (*path, "every"), done)
        turn = fight.format.turn_word
        more = [Card("pick:every", f"Every few {turn}s", f"Again and again, as each Nth {turn} ends.", every)]
        self._condition(fight, node_at(fight, (*path, "if")), done, more)

    # Plain values

    def _choice(self, fight: Revision, node: Node, listed: list[Choice], then: Then) -> None:
        path = node.path
        done = self._completing(path[:-1], then) if path[-1] == "when" else then
        found = cards.of_words(fight, node, listed, partial(self._set, fight, path, done))
        if path[-1] == "figure":
            words = "A PNG or SVG beside the file." + ("" if fight.path else " Save the fight first.")
            typed = partial(self._type, fight, node._replace(value=None), then)
            found.insert(0, Card("typed", "Your own picture", words, typed))
        old = node.kind.default if node.value is None else node.value
        self._pick(
            title_of(node), node.kind.about, cards.ticked(found, [old]) + self._none(fight, node, then)
        )
