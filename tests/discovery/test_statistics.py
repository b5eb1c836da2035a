from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from rulener.discovery.statistics import StringTable


def keys(values):
    return np.array(values, np.uint64)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 12), max_size=20), max_size=5))
def test_counts_are_exact_however_the_stream_is_cut(batches):
    table, expected = StringTable(100), Counter()
    for batch in batches:
        expected.update(batch)
        totals = table.add(keys(batch), keys(batch), keys(batch))
        assert totals.tolist() == [expected[key] for key in batch]
    assert table.look_up(keys(range(14))).count.tolist() == [expected[key] for key in range(14)]


def test_variety_tells_a_fixed_neighbour_from_free_ones():
    table = StringTable(100)
    table.add(keys([1] * 20), keys([7] * 20), keys(range(20)))
    found = table.look_up(keys([1]))
    assert round(found.left[0]) == 1
    assert found.right[0] > 12


def test_pruning_bounds_the_table_and_spares_frequent_strings():
    table = StringTable(capacity=100)
    for start in range(10, 3000, 60):
        batch = keys([1, 1, *range(start, start + 60)])
        table.add(batch, batch, batch)
        assert len(table) <= 100
    assert table.look_up(keys([1])).count[0] == 100
