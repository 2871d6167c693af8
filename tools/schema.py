"""`fivefold schema`"""

import json
from argparse import Namespace
from pathlib import Path

from game.load.schema import json_schema
from game.mods.files import find_mod
from game.platform.files import write_safely
from tools.conventions import OK
from tools.key_reference import key_reference
from tools.outputs import Output, check_outputs, report_written


def run(options: Namespace) -> int:
    mods = [mod for file in vars(options).get("mod", ()) if (mod := find_mod(Path(file).stem))]
    check_outputs((), Output("--out", options.out))
    text = key_reference() if options.markdown else json.dumps(json_schema(mods), indent=1)
    if options.out is None:
        print(text)
    else:
        out = Path(options.out)
        report_written(out, write_safely(out, f"{text}\n".encode()))
    return OK
