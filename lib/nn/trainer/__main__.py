"""Trains one of the library's networks on the CPU. Run it at the root of the source tree."""

import argparse
import sys
from pathlib import Path

import torch

from . import files
from .blend import train as blend
from .finder import train as finder
from .gait import fit as gait
from .prior import train as prior

ROOT = Path(__file__).resolve().parents[3]
TRAINERS = {"prior": prior, "blend": blend, "finder": finder}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m lib.nn.trainer", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, trainer in TRAINERS.items():
        command = commands.add_parser(name, help=trainer.__doc__, description=trainer.__doc__)
        trainer.add_arguments(command)
        command.add_argument("-o", "--output", type=Path, help="by default, the library's own file is replaced")
        command.add_argument("--checkpoint", type=Path, help="written as training goes; resumed if it exists")
        command.add_argument("--lessons", type=int, default=trainer.LESSONS, help="the length of the run")
        command.add_argument("--seed", type=int, default=1)
    gait.add_arguments(commands.add_parser("gait", help=gait.__doc__, description=gait.__doc__))
    commands.add_parser("golden", help="write the golden vectors of the library's own networks again")
    return parser.parse_args()


def write_golden(name: str) -> None:
    """Examples of what the trainer computes, from the rounded weights. tests/nn holds the library to them."""
    trainer = TRAINERS[name]
    model = trainer.Model().eval()
    files.read(ROOT / trainer.BUILT_IN, model)
    with torch.no_grad():
        tables = [files.pack_table(*table) for table in trainer.golden(model).items()]
    files.save(ROOT / f"tests/nn/{name}.golden", files.pack_file(trainer.KIND, tables))


def main() -> None:
    options = parse_arguments()
    torch.set_num_threads(1)  # sums in one order, so that a seed gives one result
    torch.set_flush_denormal(True)
    if options.command == "golden":
        for name in TRAINERS:
            write_golden(name)
        return
    if options.command == "gait":
        files.save(options.output or ROOT / gait.BUILT_IN, gait.fit(options.folders).encode())
        return
    torch.manual_seed(options.seed)
    trainer = TRAINERS[options.command]
    files.save(options.output or ROOT / trainer.BUILT_IN, files.encode(trainer.KIND, trainer.train(options)))
    if not options.output:
        write_golden(options.command)


if __name__ == "__main__":
    try:
        main()
    except (ValueError, OSError) as failure:
        sys.exit(f"trainer: {failure}")
