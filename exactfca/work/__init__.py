"""Long jobs as work units: on one core, on many or on a cluster, and resumable.

with workers(jobs, scheduler) as pool, open_checkpoint(path, job) as checkpoint:
    for result in map_units(work, units, pool, checkpoint):
        ...
"""

from exactfca.work.checkpoints import Checkpoint, open_checkpoint
from exactfca.work.executors import workers
from exactfca.work.remote import WorkLost
from exactfca.work.units import Split, map_units

__all__ = ["Checkpoint", "Split", "WorkLost", "map_units", "open_checkpoint", "workers"]
