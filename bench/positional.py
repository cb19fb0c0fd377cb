"""Hex beside Benzene and domination beside MBD-Checker, as whole processes on one thread.

MOHEX names Benzene's program `mohex`, and MBD_CHECKER the program `check_graphs`. Without one, its table is left out.
"""
