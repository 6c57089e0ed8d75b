"""The firmware as a board stores it: the same files for flashing and for the simulator."""
