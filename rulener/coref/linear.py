"""Linear models over hashed features: the mention filter and the mention-pair SVM."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_BITS = 19
_MIXER = 0xD6E8FEB86659FD93
FOLDS = 4


@dataclass(frozen=True)
class Linear:
    weights: NDArray

    def score(self, templates: Iterable[NDArray]) -> NDArray:
        """The sum of the weights of each row's keys, one key from each template."""
        slots = _slots(templates)
        scores = self.weights.take(next(slots))
        for slot in slots:
            scores += self.weights.take(slot)
        return scores


def _slots(templates: Iterable[NDArray]) -> Iterator[NDArray]:
    for number, keys in enumerate(templates, 1):
        mixed = np.add(keys, np.uint64(number << 40), dtype=np.uint64, casting="unsafe")
        mixed *= np.uint64(_MIXER)
        mixed >>= np.uint64(64 - _BITS)
        yield mixed.view(np.int64)


def fit_linear(
    templates: Iterable[NDArray],
    truth: NDArray,
    fold: NDArray,
    loss: str,
    penalty: float,
    seed: int,
    sample: NDArray | None = None,
) -> tuple[Linear, NDArray]:
    """Fit on the rows of `sample`, once for each fold left out, and average the weights.

    Also returns each row's score from the fit that did not see it: the next stage must learn
    how far to trust this one on new text.
    """
    from scipy.sparse import csr_array
    from sklearn.linear_model import SGDClassifier

    slots = np.stack([slot.astype(np.int32) for slot in _slots(templates)], axis=1)
    weights, held_out = np.zeros(1 << _BITS), np.zeros(len(truth), np.float32)
    sample = np.ones(len(truth), bool) if sample is None else sample
    width = slots.shape[1]
    for left_out in range(FOLDS):
        seen = sample & (fold != left_out)
        rows = int(seen.sum())
        if truth[seen].all() or not truth[seen].any():
            continue
        starts = np.arange(0, rows * width + 1, width, dtype=np.int32)
        matrix = csr_array(
            (np.ones(rows * width, np.float32), slots[seen].ravel(), starts), (rows, 1 << _BITS)
        )
        fitted = SGDClassifier(
            loss,
            alpha=min(penalty / rows, 0.01),
            learning_rate="invscaling",
            eta0=0.5 if loss == "log_loss" else 0.06,
            power_t=0.1,
            max_iter=int(np.clip(800_000 // rows, 3, 20)),
            tol=None,
            fit_intercept=False,
            average=True,
            random_state=seed,
        ).fit(matrix, truth[seen])
        weights += fitted.coef_[0] / FOLDS
        held_out[fold == left_out] = fitted.coef_[0][slots[fold == left_out]].sum(axis=1)
    return Linear(weights.astype(np.float16).astype(np.float32)), held_out
