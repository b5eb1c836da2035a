"""What other libraries write is read back."""

from benchmarks.accuracy.values import read_back
from benchmarks.accuracy.values_generated import samples


def test_no_value_is_wrong_and_few_are_missing():
    results = list(read_back(samples(1500)))
    assert [sample.text for sample, found in results if found == "wrong"] == []
    assert sum(found == "none" for _, found in results) <= len(results) // 100
