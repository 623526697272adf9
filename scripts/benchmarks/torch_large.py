"""Prints the seconds that PyTorch takes for an epoch of Fashion-MNIST, without start-up.

Usage: torch_large.py BATCH sgd|adam
"""

import sys
import timeit
from itertools import pairwise

import torch
from fashion import WIDTHS, training_set


def seconds_an_epoch(batch: int, name: str) -> float:
    images, labels = map(torch.from_numpy, training_set())
    layers = [layer for m, n in pairwise(WIDTHS) for layer in (torch.nn.Linear(m, n), torch.nn.ReLU())]
    network = torch.nn.Sequential(*layers[:-1])
    weights = network.parameters()
    optimizer = torch.optim.Adam(weights, 0.001, fused=True) if name == "adam" else torch.optim.SGD(weights, 0.05)

    def epoch() -> None:
        for rows in torch.randperm(len(images)).split(batch):
            optimizer.zero_grad()
            torch.nn.functional.cross_entropy(network(images[rows]), labels[rows]).backward()
            optimizer.step()

    return min(timeit.repeat(epoch, number=1, repeat=3))


if __name__ == "__main__":
    print(seconds_an_epoch(int(sys.argv[1]), sys.argv[2]))
