import asyncio

from skywave._support.lanes import Lanes


def test_the_planner_can_wait_for_the_queue_to_shorten():
    async def run():
        lanes, served = Lanes(1), []

        async def call(rank):
            async with lanes.take(rank):
                await asyncio.sleep(0)
                served.append(rank)

        async with asyncio.TaskGroup() as group:
            for rank in range(10):
                group.create_task(call(rank))
            await asyncio.sleep(0)
            await lanes.queue_down_to(3)
            return len(served)

    assert 6 <= asyncio.run(run()) <= 7
