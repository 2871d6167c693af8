"""What the monkey can do. Each gesture posts the pygame events that a real one would."""

import io
import re
from functools import cache
from pathlib import Path

import pygame

from game.api import Battle, play
from game.history.recording import write_recording
from game.load.scenario import load_scenario
from game.platform.files import user_folder
from game.ui.kit import tasks

# The buttons that a user who wants to leave would try, the likeliest first.
WAYS_OUT = ("title", "discard", "leave", "back", "close", "cancel", "done", "menu")
_STEERING = ("up", "down", "left", "right", "tab", "shift+tab", "return", "return", "space", "backspace")
_KEYS = (
    *"abcdefghijklmnopqrstuvwxyz0123456789[]-=/.,;'\\`",
    *(f"f{number}" for number in range(1, 11)),
    *(
        "escape",
        "delete",
        "insert",
        "home",
        "end",
        "page up",
        "page down",
        "keypad enter",
        "keypad +",
        "keypad 1",
        "left shift",
    ),
    *_STEERING[:5],
)
_MODIFIERS = {"shift": pygame.KMOD_LSHIFT, "ctrl": pygame.KMOD_LCTRL, "alt": pygame.KMOD_LALT}
_NUMBERS = ("0", "1", "2", "3", "7", "12", "40", "100", "999", "-1", "0.5", "1e9", "9" * 30, "nan", "٣", "²")
_TEXTS = (
    *(
        "",
        " ",
        "2d6+3",
        "1d0",
        "99d99",
        "3 x 2",
        "1, 1",
        "40x40",
        "true",
        "red",
        "tamsin",
        "hound",
        "a.b",
        "[x]",
    ),
    *("Attack", "Attack Right x3", "Up, Left, Delay", "Attack at hound", "Use", "Skip", "Defend", "x999999"),
    *("Zoë Ångström", "Жар-птица", "影の騎士", "سيف", "🐒", "e\u0301", "ß", "W" * 90, "long words " * 30),
    *(
        '"',
        "'''",
        "\\",
        "{hp}",
        "%s",
        "#",
        "=",
        "a\nb",
        "\t",
        "..",
        "../up.toml",
        "~/home.png",
        "no/such/folder",
    ),
    *("picture.png", "catalog.toml", "fight.toml", "folder"),
)
# Most have the smallest window's scale, as any other means drawing all the art again.
_SIZES = ((640, 360), (640, 480), (853, 360), (641, 777), (1300, 360), (683, 384), (640, 360), (700, 360))
_FIGHTS = ("first-steps", "even-rows", "even-highroll", "even-finisher", "hare-and-dial", "borrowed-drive")
_FIGHTS += ("powder-room", "the-colossus")
_SECONDS = (1 / 60, 1 / 60, 0.1, 0.1, 0.1, 0.5)


@cache
def _recording():
    with Battle(load_scenario("first-throw"), 1) as battle:
        write_recording(play(battle, "easy", "easy"), Path("made.json"))
    data = Path("made.json").read_bytes()
    Path("made.json").unlink()
    return data


def _picture():
    stream = io.BytesIO()
    pygame.image.save(pygame.Surface((9, 14)), stream, "png")
    return stream.getvalue()


class Hands:
    def __init__(self, app, rng):
        self._app, self._rng = app, rng
        self._dropped = []
        self._frames_due = 0

    def act(self):
        """One gesture, chosen at random. Returns what it was, before it is handled."""
        is_typing = self._app.scene.takes_text
        odds = {
            self._click_a_target: 330,
            self._press_a_shortcut: 110,
            self._steer: 190,
            self._press_any_key: 110,
            self._type: 450 if is_typing else 8,
            self._click_anywhere: 70,
            self._drag: 45,
            self._point: 40,
            self._wheel: 45,
            self._resize: 2,
            self._drop: 3,
            self._disturb: 5,
        }
        return self._rng.choices(list(odds), list(odds.values()))[0]()

    def settle(self, seconds=None):
        """The window takes a frame for each press and each release. Most of a frame's cost is its drawing,
        so the one between a press and its release is drawn only if it has a new screen to show."""
        app, draw = self._app, type(self._app)._draw
        for left in reversed(range(self._frames_due or 1)):
            before = left % 2 and (app.scene, app.scenes[0].frame_scene)
            app._draw = lambda before=before: before == (app.scene, app.scenes[0].frame_scene) or draw(app)
            app.frame(seconds or self._rng.choice(_SECONDS))
        del app._draw
        while app._inputs._queue or tasks.are_pending("press"):
            app.frame(0.02)
        self._frames_due = 0

    def _post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self._frames_due += kind in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)

    def targets(self):
        """Each with the scale of the canvas that it is on."""
        app = self._app
        docked = (
            [(target, app.window_canvas.scale) for target in app.frame_scene.targets]
            if app.frame_scene
            else []
        )
        return [(target, app.canvas.scale) for target in app.scene.targets] + docked

    def _aim(self):
        """A kind of target first, so that a long list does not crowd out the buttons."""
        # The ways out are aimed at less, or most visits would be over at once.
        kinds, avoided = {}, WAYS_OUT[:4] * (self._rng.random() < 0.8)
        for target, scale in self.targets():
            if target.id not in avoided:
                kinds.setdefault(target.id.partition(":")[0], []).append((target, scale))
        if not kinds:
            return "nothing", self._anywhere()
        target, scale = self._rng.choice(self._rng.choice(list(kinds.values())))
        rect, share = target.rect, self._rng.uniform
        point = rect.x + rect.width * share(0.1, 0.9), rect.y + rect.height * share(0.1, 0.9)
        return target.id, (round(point[0] * scale), round(point[1] * scale))

    def _anywhere(self, beyond=0):
        return tuple(self._rng.randrange(-beyond, length + beyond) for length in self._app.window.size)

    def _move(self, point, held=0):
        self._post(pygame.MOUSEMOTION, pos=point, rel=(0, 0), buttons=tuple(held == n for n in (1, 2, 3)))

    def click(self, point, button=1, through=()):
        self._move(point)
        self._post(pygame.MOUSEBUTTONDOWN, pos=point, button=button)
        for each in through:
            self._move(each, button)
        self._post(pygame.MOUSEBUTTONUP, pos=(point, *through)[-1], button=button)

    def press(self, key):
        *held, name = re.split(r"\+(?=.)", key)
        code, mod = pygame.key.key_code(name), sum(_MODIFIERS[each] for each in held)
        text = {"space": " "}.get(name, name * (len(name) == 1)) * (set(held) <= {"shift"})
        scancode = getattr(pygame, f"KSCAN_{name.upper().replace(' ', '')}", 0)
        self._post(pygame.KEYDOWN, key=code, mod=mod, unicode=text, scancode=scancode)
        if text:
            self._post(pygame.TEXTINPUT, text=text)
        self._post(pygame.KEYUP, key=code, mod=mod, scancode=scancode)
        return f"key {key}"

    def _button(self):
        return self._rng.choices((1, 2, 3, 6), (90, 2, 7, 1))[0]

    def _click_a_target(self):
        (name, point), button = self._aim(), self._button()
        for _ in range(times := self._rng.choices((1, 2), (12, 1))[0]):
            self.click(point, button)
        return f"click {name} at {point}, button {button}, {times} times"

    def _click_anywhere(self):
        self.click(point := self._anywhere(), button := self._button())
        return f"click at {point}, button {button}"

    def _drag(self):
        start = self._aim()[1] if self._rng.random() < 0.6 else self._anywhere()
        through, button = [self._anywhere(40) for _ in range(self._rng.randint(1, 3))], self._button()
        if self._rng.random() < 0.8:
            self.click(start, button, through)
            return f"drag from {start} through {through}, button {button}"
        # Whatever comes next happens with the button still down.
        self._move(start)
        self._post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self._move(through[0], button)
        return f"hold button {button} from {start} to {through[0]}"

    def _point(self):
        name, point = self._aim()
        self._move(point, self._rng.choice((0, 0, 0, 1)))
        self._frames_due += 3
        return f"point at {name}"

    def _wheel(self):
        self._move(point := self._aim()[1])
        x, y = self._rng.choice(((0, 1), (0, -1), (0, -1), (0, 5), (0, -40), (1, 0), (-3, 2)))
        self._post(pygame.MOUSEWHEEL, x=x, y=y)
        return f"wheel {x}, {y} at {point}"

    def _press_a_shortcut(self):
        keys = [key for target, _ in self.targets() for key in target.keys if key != "escape"]
        return self.press(self._rng.choice(keys or _STEERING))

    def _steer(self):
        return self.press(self._rng.choice(_STEERING))

    def _press_any_key(self):
        if self._rng.random() < 0.004:
            return self.press(self._rng.choice(("f11", "f12")))
        held = self._rng.choices(("", "shift+", "ctrl+", "ctrl+shift+", "alt+"), (62, 12, 20, 3, 3))[0]
        return self.press(held + self._rng.choice(_KEYS))

    def _type(self):
        text = self._rng.choice(self._rng.choice((_NUMBERS, _TEXTS)))
        self._post(pygame.TEXTINPUT, text=text)
        is_entered = self._app.scene.takes_text and self._rng.random() < 0.7
        return f"type {text[:30]!r}" + (f", then {self.press('return')}" if is_entered else "")

    def _resize(self):
        self._app.window.size = size = self._rng.choice(_SIZES)
        self._post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])
        return f"resize to {size}"

    def _disturb(self):
        """What the desktop and other programs do to a window and its files."""
        files = [*filter(Path.is_file, self._dropped), *sorted(user_folder().glob("scenarios/*.toml"))]
        if files and self._rng.random() < 0.6:
            path = self._rng.choice(files)
            data = path.read_bytes()
            changed = self._rng.choice(
                (None, self._spoilt(data), data.replace(b"hp = ", b"hp = 1"), data + b"\n")
            )
            path.unlink() if changed is None else path.write_bytes(changed)
            return f"change {path.name} on disk"
        kinds = ("QUIT", "WINDOWFOCUSLOST", "WINDOWEXPOSED", "WINDOWLEAVE", "WINDOWMINIMIZED WINDOWRESTORED")
        for kind in (names := self._rng.choice(kinds)).split():
            self._post(getattr(pygame, kind))
        return names

    def _spoilt(self, data):
        at = self._rng.randrange(len(data) + 1)
        return self._rng.choice((data[:at], data[:at] + data[at + 9 :], data[:at] + b"\xff7" + data[at:]))

    def _drop(self):
        fight = load_scenario(self._rng.choice(_FIGHTS)).document.origin.source.text.encode()
        name, make = self._rng.choice(
            (
                ("fight.toml", lambda: fight),
                ("Бой № 2.toml", lambda: fight),
                ("spoilt.toml", lambda: self._spoilt(fight)),
                ("fight.json", _recording),
                ("spoilt.json", lambda: self._spoilt(_recording())),
                ("catalog.toml", lambda: b"[weapon.stick]\ndamage = 3\n"),
                ("picture.png", _picture),
                ("empty.toml", bytes),
                ("noise", lambda: self._rng.randbytes(300)),
                ("folder", None),
                ("gone.toml", None),
            )
        )
        path = Path(name).absolute()
        if make:
            path.write_bytes(make())
        elif name == "folder":
            path.mkdir(exist_ok=True)
        self._dropped.append(path)
        self._post(pygame.DROPFILE, file=str(path))
        return f"drop {name}"
