# MOVED to skywave._shows.starting
from skywave._shows.starting import first_episode as premiere
from skywave._shows.starting import names_from
from skywave._shows.starting import new_setup as draft_setup
from skywave._shows.starting import next_episode as sequel

__all__ = ["draft_setup", "names_from", "premiere", "sequel"]
