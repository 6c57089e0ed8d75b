"""Runs on the stand-in board: how much does the loop allocate in the middle of a song?"""

import gc

from board import world

from _skyradio import boot

radio = boot.switch_on()
while world.now_us < 8_000_000:
    radio.turn()
cue = radio.player.cue
gc.collect()
gc.threshold(-1)
gc.disable()
before = gc.mem_alloc()
while world.now_us < 28_000_000:
    radio.turn()
allocated = gc.mem_alloc() - before
gc.enable()
world.tell("steady", allocated=allocated, same_cue=radio.player.cue is cue, role=cue.role)
