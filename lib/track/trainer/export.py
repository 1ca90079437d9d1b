#!/usr/bin/env python3
"""Writes a checkpoint as the C source that lib/track/network.c includes."""

# The checks run without PyTorch.
# mypy: disable-error-code="import-not-found"

import argparse
import textwrap
from pathlib import Path

import numpy as np
import torch
from quaternion import Array

ROWS, COLUMNS = 4, 16  # the kernels work on blocks of this size

HEADING = """\
// The pose prior's weights, written by trainer/export.py. docs/prior.md credits the motion that they were fitted to.
"""


def array(declaration: str, words: list[str]) -> str:
    lines = textwrap.wrap(", ".join(words), 1000)
    return f"{declaration}[] = {{\n" + "\n".join(lines).replace(" ", "") + "};\n"


def floats(name: str, values: Array) -> str:
    return array(f"static const float {name}", [f"{value:.4e}f" for value in values])


def layer(name: str, matrix: Array, bias: Array) -> str:
    """Each row as 8-bit integers and a step, in blocks of ROWS x COLUMNS."""
    matrix = np.pad(matrix, ((0, -len(matrix) % ROWS), (0, -matrix.shape[1] % COLUMNS)))
    bias = np.pad(bias, (0, len(matrix) - len(bias)))
    rows, columns = matrix.shape
    step = np.abs(matrix).max(1).clip(1e-12) / 127
    blocks = np.rint(matrix / step[:, None]).astype(int).reshape(rows // ROWS, ROWS, -1, COLUMNS).swapaxes(1, 2)
    parts = ", ".join(f"{name}_{part}" for part in ("weights", "steps", "biases"))
    return (
        array(f"static _Alignas(16) const int8_t {name}_weights", [str(value) for value in blocks.flat])
        + floats(f"{name}_steps", step)
        + floats(f"{name}_biases", bias)
        + f"static const vrrigi_layer {name} = {{{rows}, {columns}, {parts}}};\n"
    )


def source(state: dict[str, Array]) -> str:
    spread, mean = state["output_spread"], state["output_mean"]
    parts = [
        HEADING,
        floats("input_means", state["input_mean"]),
        floats("input_gains", state["input_gain"]),
        *(layer(name, state[f"{name}.weight"], state[f"{name}.bias"]) for name in ("embed", "encode", "decode")),
        layer("gates_of_input", state["recur.weight_ih_l0"], state["recur.bias_ih_l0"]),
        layer("gates_of_memory", state["recur.weight_hh_l0"], state["recur.bias_hh_l0"]),
        layer("answer", state["answer.weight"] * spread[:, None], state["answer.bias"] * spread + mean),
    ]
    return "".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("output", type=Path, nargs="?", default=Path(__file__).parents[1] / "network_weights.inc")
    options = parser.parse_args()
    state = torch.load(options.checkpoint)["prior"]
    options.output.write_text(source({name: values.numpy() for name, values in state.items()}))


if __name__ == "__main__":
    main()
