"""The user's settings. Read `settings.current.x` at the moment of use.

`current` holds the defaults until the window loads the user's file, so nothing else depends on that file.
"""

from dataclasses import dataclass, field


@dataclass
class Settings:
    # From 0 to 100. `volume` scales the effects, the stings and the music.
    volume: int = 80
    effects_volume: int = 100
    stings_volume: int = 100
    fullscreen: bool = False
    # Factors, where 1 is the standard.
    ui_scale: float = 1.0
    animation_speed: float = 1.0
    reduced_motion: bool = False
    # For each key that was moved: its standard name, and the key that now does its work.
    keys: dict[str, str] = field(default_factory=dict)
    # Letters and numbers along the board.
    coordinates: bool = False
    music_volume: int = 80


current = Settings()
