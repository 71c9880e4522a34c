"""What compiled code is built from. No other folder imports Numba or llvmlite.

Much here leans on Numba's insides. tests/sim/native/test_assumptions.py names each such assumption.
"""
