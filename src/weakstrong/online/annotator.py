"""A simulated annotator: the only way for a learner to get a stored label."""

import numpy as np


class Annotator:
    """Answers with the label (-1 or +1) of an item of the stream, and counts the questions."""

    def __init__(self, labels: np.ndarray) -> None:
        self._labels: list[int] = labels.tolist()
        self.questions = 0

    def __call__(self, item: int) -> int:
        self.questions += 1
        return self._labels[item]
