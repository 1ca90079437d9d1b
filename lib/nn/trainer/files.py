"""Network files, which lib/nn/network.c reads. docs/networks.md gives the format."""

import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from .quaternion import Array

VERSION = 1
PANEL = 16
HEADING = struct.Struct("<4s3I")
ENTRY = struct.Struct("<52s3I")


def padded(count: int) -> int:
    return count + -count % PANEL


def layers_of(model: nn.Module) -> Iterator[tuple[str, Tensor, Tensor]]:
    """Each layer's name, its weights as outputs x side x side x inputs, and its biases: views of the model's own."""
    for name, module in model.named_modules():
        state = module.state_dict()
        if isinstance(module, nn.Linear):
            yield name, state["weight"][:, None, None], state["bias"]
        elif isinstance(module, nn.Conv2d):
            yield name, state["weight"].permute(0, 2, 3, 1), state["bias"]
        elif isinstance(module, nn.GRU):
            for part, letter in (("input", "i"), ("memory", "h")):
                yield f"{name}.{part}", state[f"weight_{letter}h_l0"][:, None, None], state[f"bias_{letter}h_l0"]


def pack_layer(name: str, weights: Array, biases: Array) -> bytes:
    more_outputs, more_inputs = -len(weights) % PANEL, -weights.shape[-1] % PANEL
    weights = np.pad(weights, ((0, more_outputs), (0, 0), (0, 0), (0, more_inputs)))
    outputs, side, _, inputs = weights.shape
    rows = weights.reshape(outputs, -1)
    steps = np.abs(rows).max(1) / 127
    rounded = np.rint(rows / np.where(steps > 0, steps, 1)[:, None]).astype(np.int8)
    panels = rounded.reshape(outputs // PANEL, PANEL, -1, 2).swapaxes(1, 2)
    floats = np.concatenate([steps, np.pad(biases, (0, more_outputs))]).astype("<f4")
    return ENTRY.pack(name.encode(), side, inputs, outputs) + floats.tobytes() + panels.tobytes()


def pack_table(name: str, values: Array) -> bytes:
    return ENTRY.pack(name.encode(), 0, 0, values.size) + values.astype("<f4").tobytes()


def checksum(data: bytes) -> bytes:
    """FNV-1a."""
    value = 2166136261
    for byte in data:
        value = (value ^ byte) * 16777619 & 0xFFFFFFFF
    return value.to_bytes(4, "little")


def pack_file(kind: int, entries: list[bytes]) -> bytes:
    data = HEADING.pack(b"VRNN", VERSION, kind, len(entries)) + b"".join(entries)
    return data + checksum(data)


def encode(kind: int, model: nn.Module) -> bytes:
    """The model's layers, and its buffers as tables."""
    tables = [pack_table(name, values.numpy()) for name, values in model.named_buffers()]
    return pack_file(kind, tables + [pack_layer(name, w.numpy(), b.numpy()) for name, w, b in layers_of(model)])


def save(path: Path, data: bytes) -> None:
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(data)
    partial.replace(path)


def read(path: Path, model: nn.Module) -> None:
    """Gives a model the rounded weights of a file that was written from one of its shape."""
    data, at = path.read_bytes(), HEADING.size
    magic, version, _, count = HEADING.unpack_from(data)
    if (magic, version, data[-4:]) != (b"VRNN", VERSION, checksum(data[:-4])):
        raise ValueError(f"{path} is damaged, or is no network file of version {VERSION}")
    tables, layers = dict(model.named_buffers()), {name: pair for name, *pair in layers_of(model)}
    for _ in range(count):
        label, side, inputs, outputs = ENTRY.unpack_from(data, at)
        name, at = label.rstrip(b"\0").decode(), at + ENTRY.size
        floats = np.frombuffer(data, "<f4", 2 * outputs if inputs else outputs, at)
        panels = np.frombuffer(data, np.int8, side * side * inputs * outputs, at + floats.nbytes)
        at += floats.nbytes + panels.nbytes
        if not inputs:
            tables[name].copy_(torch.tensor(floats).view_as(tables[name]))
            continue
        weights, biases = layers[name]
        rows = panels.reshape(outputs // PANEL, -1, PANEL, 2).swapaxes(1, 2).reshape(outputs, side, side, inputs)
        scaled = rows * floats[:outputs, None, None, None]
        weights.copy_(torch.tensor(scaled[: len(weights), :, :, : weights.shape[-1]]))
        biases.copy_(torch.tensor(floats[outputs : outputs + len(biases)]))
