"""More states of the lab, the editor and the Demos screen, for `tests.support.screens`."""

from tests.support.screens import editor, fight, first, played, then, title


def _to_compare(window):
    window.press(*([] if window.battle_scene.frame_scene else ["f3"]), "f10")
    window.frames(2)


_lab = played("even-rows", 0.4, in_lab=True)
_edited = then(fight("even-highroll"), "key:f5", "unit:0", "more:hp", "more:pa", "key:f5")
_compared = then(
    played("even-highroll", 0.4, in_lab=True), "key:f5", "unit:0", "more:hp", "key:f5", _to_compare
)

SCREENS = {
    "lab-why": then(_lab, "tab:Odds"),
    "lab-skill": then(_lab, "tab:Odds", "pane:Skill"),
    "lab-folded": then(_lab, "fold"),
    "lab-entities": then(_lab, "tab:Inspect", "entities"),
    "lab-edit": then(fight("even-highroll", in_lab=True), "tab:Inspect", "edit:hp"),
    "lab-versions": then(_edited, "tab:Odds"),
    "lab-version-branches": then(_edited, "tab:Branch"),
    "lab-compare": then(_compared, "key:right"),
    "lab-compare-outcomes": then(_compared, "key:end"),
    "lab-compare-choice": then(_compared, "key:2"),
    "editor-catalog": then(editor(None), "add:enemy"),
    "editor-rules": then(editor("high-water"), "page:rules", "field:trigger.0"),
    "editor-conditions": then(editor(None), "page:rules", "add:trigger"),
    "editor-entries": then(editor("high-water"), "page:catalog", "add:tile"),
    "editor-tiles": then(editor("high-water"), "tool:tiles"),
    "editor-zones": then(editor("high-water"), "tool:zones"),
    "editor-zone": then(editor("high-water"), "tool:zones", first("pick:")),
    "editor-part": then(editor("the-colossus"), "fight", "key:[", "key:j", "pick:arm"),
    **{
        f"editor-{rules}": then(editor(f"even-{rules}"), "unit:0")
        for rules in ("highroll", "finisher", "tempo")
    },
    "demos-ticked": then(title, "demos", first("tick:"), "key:right", "key:l"),
}
