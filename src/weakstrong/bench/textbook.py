"""Algorithm 2 in the textbook dual form: a rank-one update of the inverse for each label."""

from math import log

import numpy as np


def textbook_pass(
    gram: np.ndarray, order: np.ndarray, y: np.ndarray, K: float, c: float
) -> tuple[np.ndarray, int]:
    """The margins, and the number of labels taken."""
    inverse, support, labels, alpha = np.empty((0, 0)), order[:0], np.empty(0), np.empty(0)
    margins = np.empty(len(order))
    for t, item in enumerate(order):
        column = gram[item].take(support)
        margins[t] = column @ alpha
        if len(support) and margins[t] ** 2 > K * log(t + 1) / len(support):
            continue
        solved = inverse @ column
        pivot = gram[item, item] + (1 / c**2 if y[t] > 0 else 1) - column @ solved
        direction = np.append(solved, -1)
        grown = np.outer(direction, direction / pivot)
        grown[:-1, :-1] += inverse
        inverse, support, labels = grown, np.append(support, item), np.append(labels, y[t])
        alpha = np.append(alpha, 0) + direction * (direction @ labels / pivot)
    return margins, len(support)
