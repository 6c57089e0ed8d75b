"""Runs on the stand-in board: main.py's loop, telling the host of each new cue and of the end state."""

import json

from board import machine, world

from _skyradio import boot

setup = world.setup
on = boot.switch_on
state = {"cue": None, "light": None}


def switch_on():
    radio = on()
    turn, play = radio.turn, radio.speaker.play

    def faulty_play(block, level_from, level_to):
        cue = radio.player.cue
        if cue and cue.title == setup.get("crash_on"):
            raise ZeroDivisionError
        while cue and cue.title == setup.get("hang_on"):
            world.spend(1_000_000)
        play(block, level_from, level_to)

    def watched_turn():
        cue = radio.player.cue
        if cue and cue is not state["cue"]:
            world.tell("cue", role=cue.role, title=cue.title, first_block=cue.first_block)
        state["cue"] = cue
        light = machine.Pin.levels.get(radio.settings.pins.get("led"))
        if light != state["light"]:
            state["light"] = light
            world.tell("light", on=light)
        if world.now_us >= setup["run_ms"] * 1000:
            status, log = (json.loads(radio.requests.answer(None, n, 1, memoryview(b""))[1]) for n in (2, 3))
            world.tell("status", status=status, log=[entry[1] for entry in log])
            radio.save()
            world.stop("done")
        turn()

    radio.turn, radio.speaker.play = watched_turn, faulty_play
    return radio


boot.switch_on = switch_on
boot.start()
