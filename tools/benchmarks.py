"""What `fivefold bench` measures. It imports nothing, so that every command's parser can afford it."""

from typing import NamedTuple


class Benchmark(NamedTuple):
    json_key: str
    heading: str
    mark: str


# By the name that `--only` takes.
BENCHMARKS = {
    "launch": Benchmark("launch_seconds", "Seconds from launch to the title", "under 1"),
    "restores": Benchmark(
        "restores_per_second", "Restores a second, with one scripted turn each", "at least 2000"
    ),
    "random": Benchmark(
        "random_turns_per_second", "Random unit-turns a second in each even fight", "at least 4000"
    ),
    "scale": Benchmark(
        "step_cost_at_ten_times",
        "The cost of a grid step with ten times the units and area",
        "at most 15 times",
    ),
    "normal": Benchmark(
        "seconds_for_500_normal",
        "Seconds for 500 runs of each even fight, normal against normal, on two workers",
        "at most 60",
    ),
    "fights": Benchmark(
        "normal_fights_per_second",
        "Even fights a second, normal against normal, on one core",
        "at least 20 in zobo and 36 in rows",
    ),
    "hard": Benchmark(
        "hard_p95_seconds", "Seconds for a hard decision, at the 95th percentile", "at most 1.5"
    ),
    "crowd": Benchmark(
        "hard_crowd_seconds",
        "Seconds for the slowest hard decision with 80 units, or 200 on the grid",
        "under 2",
    ),
    "jumps": Benchmark(
        "worst_jump_ms",
        "Milliseconds for the slowest of 80 jumps in a 100-turn fight, drawn at 1920×1080",
        "under 50",
    ),
    "frames": Benchmark(
        "frame_work", "Frame work at 1920×1080", "at most 8 ms at the 99th percentile, and none over 50"
    ),
    "screens": Benchmark(
        "screen_openings", "Opening each screen in a new process at 1920×1080", "no frame over 50 ms"
    ),
    "memory": Benchmark(
        "memory_mb", "Megabytes of the window over 100 fights in a row at 1920×1080", "under 400, and flat"
    ),
}
