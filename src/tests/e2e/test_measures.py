"""The measures that other tests and the benchmark rely on, against values worked out by hand."""

import numpy as np

from benchmark import Timing, cells
from picture import changed_share, likeness


def grey():
    """Four whole blocks, and a part of some more."""
    return np.full((9, 10, 3), 100, np.uint8)


def test_likeness_allows_24_levels_in_a_channel_and_no_more():
    other = grey()
    other[:4, :4, 0] = 124
    other[:4, 4:8, 2] = 75
    assert likeness(grey(), other) == 3 / 4


def test_likeness_compares_the_means_of_blocks():
    stripes = grey()
    stripes[0::2], stripes[1::2] = 10, 190
    assert likeness(grey(), stripes) == 1


def test_likeness_leaves_out_blocks_that_are_black_anywhere_in_2d():
    flat, other = grey(), grey()
    flat[0, 0] = 0
    other[:4] = 0
    assert likeness(flat, other) == 2 / 3


def test_changed_share_counts_pixels_beyond_the_tolerance():
    other = grey()
    other[0], other[1] = 95, 94
    assert changed_share(grey(), other, tolerance=5) == 1 / 9


def test_a_benchmark_row_relates_medians_to_the_2d_frame():
    flat = Timing.of([20, 20, 90], [15, 15, 15], 100)
    town = Timing.of([25] * 98 + [50] * 3, [1, 2, 9], 180)
    row = cells("town", town, flat, {"draw_calls": 12, "triangles": 34567})
    assert row == ["town", "25.0", "40", "1.25", "2.00", "0.10", "12", "34,567", "180"]
