"""The part of a fight's screen that plays its events: pausing, stepping, speed, sound and the log."""

from collections.abc import Callable

from game import settings
from game.ui import sound
from game.ui.battle.shared.event_player import EventPlayer
from game.ui.host import AppHost, AppScene
from game.ui.kit.widgets import Command
from systems.core.events import Event
from systems.core.narration import Line

SPEEDS = (1.0, 2.0, 4.0, 0.5)


class PlaybackScene(AppScene):
    def __init__(self, app: AppHost, narrate: Callable[[Event], Line | None], has_players: bool) -> None:
        super().__init__(app)
        self._narrate, self._has_players = narrate, has_players
        self.playback: EventPlayer | None = None
        self.speed = SPEEDS[0]
        # The log of what has been shown, which lags behind what has happened.
        self.lines: list[Line] = []
        # Whether a person is being asked to decide.
        self.asking = False
        self._logged = 0
        self._skipping = self._paused = False

    @property
    def is_paused(self) -> bool:
        return self.playback.paused if self.playback else self._paused

    @property
    def is_turn_playing(self) -> bool:
        return self.playback is not None and not self.playback.paused and self.is_on_top

    def _advance_playback(self, playback: EventPlayer, seconds: float) -> None:
        if self._skipping:
            playback.skip()
        playback.update(seconds * self.speed * settings.current.animation_speed)
        if shown := self._log(playback):
            sound.hear(shown)
        if playback.finished:
            self._paused, self.playback = playback.paused and not self._skipping, None

    def _log(self, playback: EventPlayer) -> list[Event]:
        """Add the newly shown events to the log, and return them."""
        shown = playback.events_so_far[self._logged :] if playback.played > self._logged else []
        self.lines += filter(None, map(self._narrate, shown))
        self._logged += len(shown)
        return shown

    def playback_commands(self) -> list[Command]:
        """They are the same from one playback to the next, so that the buttons do not flicker."""
        label, icon = ("Play", "play") if self.is_paused else ("Pause", "pause")
        return [
            Command("pause", label, self.toggle_pause, ("space",), icon),
            Command("step", "One step", self._step, ("right", "d", "."), "step"),
            Command("speed", f"Speed ×{self.speed:g}", self._next_speed, ("f",), "rush"),
            Command("skip", "SKIP", self.skip, ("return",), "skip"),
        ]

    def _step(self) -> None:
        if self.playback:
            self.playback.step()

    def toggle_pause(self) -> None:
        self._paused = not self.is_paused and not self.asking
        if self.playback and not self.playback.finished:
            self.playback.toggle()

    def pause(self) -> None:
        if not self.is_paused:
            self.toggle_pause()

    def skip(self) -> None:
        """Go straight to the player's next decision, or to the end of one turn if nobody is playing."""
        self._skipping, self._paused = self._has_players and not self.asking, False
        if self.playback:
            self.playback.skip()
            self.playback.paused = False

    def _next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
