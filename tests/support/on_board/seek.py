"""Runs on the stand-in board: sector reads from an unread card to the first block of sound."""

from board import world

from _skyradio import boot

radio = boot.switch_on()
reads = []
for seconds, channel in world.setup["moments"]:
    radio.storage.insert()
    radio.clock.set(seconds * 1000, 1)
    radio.memory.channel = channel
    before = world.counts["sector_reads"]
    radio.storage.load_state()
    radio.chooser.tune(channel)
    cue = radio.chooser.choose(radio.clock.day, radio.clock.ms, True, True)
    with open(cue.path, "rb") as file:
        file.seek(512 * (1 + cue.first_block))
        assert cue.role == "live" and len(file.read(512)) == 512
    reads.append(world.counts["sector_reads"] - before)
world.tell("seek", reads=reads)
