"""A class arriving at once: 20 kernels start together, and each asks for its first answer."""

import asyncio
import statistics
import time
from typing import NamedTuple

import psutil
from jupyter_client.manager import start_new_async_kernel

from benchmarks._measure import report

KERNELS = 20
FIRST = "import pokerlib as pk; pk.widgets.showdown(); pk.equity('Ah Kd', 'Qs Qd')"
THEN = "pk.plots.bars(pk.count_hands(5), title='', label='')"


class Cost(NamedTuple):
    """Seconds and processor seconds to the first answer, then resident and proportional MB after a figure."""

    waited: float
    worked: float
    resident: float
    proportional: float


async def student(everyone: asyncio.Barrier) -> Cost:
    start = time.perf_counter()
    manager, client = await start_new_async_kernel(startup_timeout=300, extra_arguments=["--log-level=ERROR"])

    async def ask(code: str) -> None:
        reply = await client.execute_interactive(code, output_hook=lambda _: None)
        if reply["content"]["status"] != "ok":
            raise RuntimeError(reply["content"])

    try:
        await ask(FIRST)
        waited = time.perf_counter() - start
        process = psutil.Process(getattr(manager.provisioner, "pid", None))
        times = process.cpu_times()
        await everyone.wait()
        await ask(THEN)
        await everyone.wait()
        memory = process.memory_full_info()
        await everyone.wait()
        return Cost(waited, times.user + times.system, memory.rss / 1e6, getattr(memory, "pss", memory.uss) / 1e6)
    finally:
        client.stop_channels()
        await manager.shutdown_kernel(now=True)


async def arrive(count: int) -> list[Cost]:
    everyone = asyncio.Barrier(count)
    return await asyncio.gather(*(student(everyone) for _ in range(count)))


def main() -> None:
    asyncio.run(arrive(1))  # Compiles, if nothing has.
    report("One kernel: start to first answer", asyncio.run(arrive(1))[0].waited, "s")
    waited, worked, resident, proportional = zip(*asyncio.run(arrive(KERNELS)), strict=True)
    report(f"{KERNELS} kernels together: start to first answer, median", statistics.median(waited), "s")
    report("  slowest", max(waited), "s")
    report("  processor time each", statistics.mean(worked), "s")
    report("  resident memory each", max(resident), "MB", must=400, low=True)
    report("  memory each, with shared pages divided among them", statistics.mean(proportional), "MB")


if __name__ == "__main__":
    main()
