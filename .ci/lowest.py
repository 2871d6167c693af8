"""Prints a pin for the lowest version that pyproject.toml allows of each dependency."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
extras = project["optional-dependencies"]
for requirement in (*project["dependencies"], *extras["report"], *extras["video"]):
    bound = re.match(r"([\w.-]+)[>=]=([\w.]+)", requirement)
    if bound is None:
        sys.exit(f"pyproject.toml: give {requirement} a lower bound")
    print(f"{bound[1]}=={bound[2]}")
