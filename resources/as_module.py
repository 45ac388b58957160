"""Installed as ``logitlab/__main__.py``, for `python -m logitlab`."""

import sys

from logitlab import launch

sys.exit(launch())
