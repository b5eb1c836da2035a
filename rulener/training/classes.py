"""Word classes from raw text: words that keep the same company fall into the same class."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

_DIMENSIONS = 96
_CLASSES = (100, 600, 3000)
_WORDS_A_CLASS = 12


def word_classes(contexts: sparse.csr_matrix, seed: int) -> list[NDArray]:
    """Ever finer classes, from 1 up, for the rows of counts: PPMI, SVD, k-means."""
    from sklearn.cluster import MiniBatchKMeans
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    words = contexts.shape[0]
    if words < 10 * _WORDS_A_CLASS:
        return [np.zeros(words, np.uint16)] * len(_CLASSES)
    counts = contexts.tocoo()
    by_word = np.bincount(counts.row, counts.data, words)
    by_context = np.bincount(counts.col, counts.data) ** 0.75
    information = np.log(
        counts.data * by_context.sum() / by_word[counts.row] / by_context[counts.col]
    )
    counts.data = (np.maximum(information, 0) * counts.data / (counts.data + 1)).astype(np.float32)
    matrix = normalize(counts.tocsr())
    matrix.eliminate_zeros()
    left, values, _ = randomized_svd(matrix, _DIMENSIONS, n_iter=3, random_state=seed)
    vectors = normalize(left * np.sqrt(values))

    def classes(most: int) -> NDArray:
        count = min(most, words // _WORDS_A_CLASS)
        means = MiniBatchKMeans(
            count, init="random", n_init=1, batch_size=8192, max_iter=6, random_state=seed
        )
        means.fit(vectors, sample_weight=np.log1p(by_word) ** 2)
        return (means.labels_ + 1).astype(np.uint16)

    return list(map(classes, _CLASSES))
