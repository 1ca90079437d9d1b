"""The training loop and the optimiser that every network shares."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
WARM_SHARE = 0.005  # of the run, over which the rate rises
COOL_SHARE = 0.8  # and over which it falls to 0
CHECKPOINTS = 40


def orthogonalise(matrix: Tensor) -> Tensor:
    """Brings every singular value near 1 by a quintic Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalise(matrix.T).T
    x: Tensor = matrix / (matrix.square().sum().sqrt() + 1e-12)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Optimiser:
    """Orthogonalised momentum (Muon) for the weights, and Adam for the biases."""

    def __init__(self, model: nn.Module, decay: float) -> None:
        self.decay = decay
        self.matrices = [p for p in model.parameters() if p.ndim > 1]
        self.momenta = [torch.zeros_like(p) for p in self.matrices]
        self.adam = torch.optim.Adam([p for p in model.parameters() if p.ndim == 1])

    def step(self, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        for matrix, momentum in zip(self.matrices, self.momenta, strict=True):
            if matrix.grad is None:
                continue
            momentum.lerp_(matrix.grad, 1 - MOMENTUM)
            update = orthogonalise(matrix.grad.lerp(momentum, MOMENTUM).flatten(1))
            as_adam = 0.2 * max(update.shape) ** 0.5  # gives the update the size that Adam's would have
            matrix.data.mul_(1 - rate * self.decay).sub_(update.view(matrix.shape), alpha=rate * as_adam)


@dataclass
class Course:
    """How a network is trained."""

    lessons: int
    losses: Callable[[int], Iterable[Tensor]]  # of one lesson; the weights take a step after each
    report: Callable[[], str]  # how the network does on what is held out
    rate: float
    decay: float


def fit(model: nn.Module, course: Course, checkpoint: Path | None) -> None:
    """Resumes from the checkpoint if there is one, and writes it as it goes."""
    done = 0
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        done = saved["lessons"]
    optimiser, losses, started = Optimiser(model, course.decay), [], time.monotonic()
    for lesson in range(done + 1, course.lessons + 1):
        warmth = (lesson - done) / (WARM_SHARE * course.lessons)
        rate = course.rate * min(warmth, 1, (1 - (lesson - 1) / course.lessons) / COOL_SHARE)
        model.train()
        for loss in course.losses(lesson):
            model.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step(rate)
            losses.append(loss.item())
        if lesson % max(course.lessons // CHECKPOINTS, 1) and lesson < course.lessons:
            continue
        with torch.no_grad():
            model.eval()
            mean, seconds = sum(losses) / len(losses), time.monotonic() - started
            print(f"lesson {lesson}, {seconds:.0f} s: loss {mean:.4f} {course.report()}", flush=True)
        losses.clear()
        if checkpoint:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"model": model.state_dict(), "lessons": lesson}, partial)
            partial.replace(checkpoint)
    model.eval()
