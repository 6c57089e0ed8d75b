"""The radio from the computer's side: its firmware, flashing, syncing, remote control and the simulator."""
