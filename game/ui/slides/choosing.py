"""A demo at the settings that a command line asks for. Each function raises ScenarioError."""

from collections.abc import Sequence
from typing import NamedTuple

from game.demos.choices import as_meant, choices_of, knob_named, knobs_in_words, places_of, with_field
from game.demos.demo import Demo
from game.demos.knobs import Setting, value_names
from game.demos.wording import in_words
from game.errors import ScenarioError
from game.lab.sweeps import about
from game.lab.values import BadValue, read_values
from game.ui.slides.fight_slides import FightDemo
from game.ui.slides.slide import Presentable

_ONE_VALUE = "it takes one value, written as in 1000 or 0.5; --compare shows two"


class DemoRun(NamedTuple):
    demo: Presentable
    setting: Setting
    # What sets it apart from the run beside it.
    label: str = ""


def turned(demo: Presentable, setting: Setting, knob: int, place: int) -> DemoRun:
    label = f"{demo.knobs[knob].label}: {value_names(demo.knobs[knob])[place]}"
    return DemoRun(demo, (*setting[:knob], place, *setting[knob + 1 :]), label)


def set_fields(demo: Presentable, texts: Sequence[str], setting: Setting | None = None) -> DemoRun:
    """For `--set FIELD=VALUE`. The run's demo is another one if a field is no knob."""
    run = DemoRun(demo, setting or demo.defaults)
    for text in texts:
        with about("--set", text):
            run, *others = _runs(run, as_meant(text), 1)
            if others:
                raise BadValue(_ONE_VALUE)
    return run


def compared(run: DemoRun, text: str) -> tuple[DemoRun, DemoRun]:
    """For `--compare FIELD=A,B`. One value is set against the run's own; with none, a knob's next is."""
    demo, setting, _ = run
    with about("--compare", text):
        text = as_meant(text)
        knob = knob_named(demo.knobs, _split(demo, text)[0])
        if knob is not None and knob_named(demo.knobs, text) == knob:
            runs = [turned(demo, setting, knob, (setting[knob] + 1) % len(demo.knobs[knob].values))]
        else:
            runs = _runs(run, text, 2)
        if len(runs) == 1:
            own = (
                DemoRun(demo, setting, "As written")
                if knob is None
                else turned(demo, setting, knob, setting[knob])
            )
            runs.insert(0, own)
        if len(runs) > 2 or runs[0].label == runs[1].label:
            hint = "" if knob is None else f", from {choices_of(demo.knobs[knob])}"
            raise BadValue(f"it takes two different values{hint}")
    return runs[0], runs[1]


def _split(demo: Presentable, text: str) -> tuple[str, str]:
    """A label may hold an equals sign."""
    cuts = [(text[:n], text[n + 1 :]) for n, letter in enumerate(text) if letter == "="]
    named = [cut for cut in cuts if knob_named(demo.knobs, cut[0]) is not None]
    return (named or cuts or [(text, "")])[0]


def _runs(run: DemoRun, text: str, most: int) -> list[DemoRun]:
    demo, setting, _ = run
    name, values = _split(demo, text)
    knob = knob_named(demo.knobs, name)
    hint = knobs_in_words(demo.knobs if knob is None else [demo.knobs[knob]])
    if not (name.strip() and values.strip()):
        raise BadValue(f"write FIELD={'VALUE' if most == 1 else 'A,B'}; {hint}")
    if knob is not None and (
        places := places_of(demo.knobs[knob], values, most) or places_of(demo.knobs[knob], values, 3)
    ):
        return [turned(demo, setting, knob, place) for place in places]
    if not isinstance(demo, FightDemo) or (knob is not None and ".script" in demo.knobs[knob].field):
        raise BadValue(f"this demo has no such {'knob' if knob is None else 'value'}; {hint}")
    try:
        if len(read := read_values(values)) > most:
            raise BadValue(_ONE_VALUE if most == 1 else "it takes two different values")
        return [_changed(demo, setting, knob, name.strip(), value) for value in read]
    except (BadValue, ScenarioError) as error:
        problem = error.mistakes[0].message if isinstance(error, ScenarioError) else str(error)
        needs_hint = demo.knobs and not problem.endswith("?")
        raise BadValue(f"{problem}. T{hint[1:]}" if needs_hint else problem) from None


def _changed(demo: FightDemo, setting: Setting, knob: int | None, name: str, value: object) -> DemoRun:
    field = name if knob is None else demo.knobs[knob].field
    other = FightDemo(Demo(with_field(demo.demo.scenario, field, value), demo.demo.seed))
    if knob is None:
        return DemoRun(other, setting, f"{name}: {in_words(value)}")
    return turned(other, setting, knob, other.defaults[knob])
