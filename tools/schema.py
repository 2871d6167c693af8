"""`fivefold schema`"""

import json
from argparse import Namespace

from game.scenario.schema import json_schema
from tools.cli import OK


def run(options: Namespace) -> int:
    print(json.dumps(json_schema(), indent=1))
    return OK
