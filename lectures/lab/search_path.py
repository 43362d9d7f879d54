"""Import this first, so that no student's file can hide a module that we need.

Python looks in a script's own folder before anywhere else, where a file named
random.py or analysis.py would be found in place of the real one.
"""

import os
import sys

LAB = os.path.dirname(os.path.realpath(__file__))
DEMOS = os.path.join(os.path.dirname(os.path.dirname(LAB)), "demos")

_script = os.path.dirname(os.path.realpath(sys.argv[0]))
_beside = [one for one in sys.path if os.path.realpath(one) in (_script, LAB)]
_others = [one for one in sys.path if one not in _beside]
_installed = [one for one in _others if "-packages" in one]
_pythons = [one for one in _others if one not in _installed]
sys.path[:] = [*_pythons, DEMOS, LAB, *_installed, *_beside]
