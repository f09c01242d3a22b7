"""The parts of spsa.py."""
