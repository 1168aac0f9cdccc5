"""Checks that the plots load, and that none is used both to train and to score."""
import unittest

from src.prepare import load_plots


class PrepareTest(unittest.TestCase):
    def test_parts_are_disjoint(self):
        training, held_out = load_plots()
        self.assertFalse(set(training["plot"]) & set(held_out["plot"]))
