"""Runs on the stand-in board for days, leaping over the middle of each clip."""

from board import world
from board.amplifier import I2S

from _skyradio import boot

KEPT_BLOCKS = 24
radio = boot.switch_on()
player, play, amplifier = radio.player, radio.speaker.play, I2S.latest
seen = [player.cue, 0]


def timed_play(block, level_from, level_to):
    cue = player.cue
    if cue is not seen[0] and level_to:
        seen[0] = cue
        heard_ms = world.true_ms() + (amplifier.written - amplifier.played()) // 64
        world.tell("item", at=heard_ms, role=cue.role, title=cue.title, first_block=cue.first_block)
    play(block, level_from, level_to)


radio.speaker.play = timed_play
while world.now_us < world.setup["run_ms"] * 1000:
    radio.turn()
    leap = (player.blocks_left - KEPT_BLOCKS) // 2 * 2
    if leap > 0 and player.cue is seen[0]:
        player.blocks_left -= leap
        player.file.seek(leap * 512, 1)
        amplifier.written += leap * 2034
        world.spend(leap * 2034 * 15_625_000 // (1_000_000 + world.setup["i2s_ppm"]))
    if radio.clock.ms // 21_600_000 != seen[1]:
        seen[1] = radio.clock.ms // 21_600_000
        world.tell("heap", used=world.heap_used())
