"""On PYTHONPATH, this moves a process's time of day by the seconds in a file, as they stand at each look."""

import os
import time
from pathlib import Path

_true_time, _shift = time.time, Path(os.environ["CLOCK_SHIFT_FILE"])
time.time = lambda: _true_time() + float(_shift.read_bytes())
