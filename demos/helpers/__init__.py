"""Plumbing for the demos. The method itself is in common.py."""
