"""A class arriving at once: 20 kernels start together, and each asks for its first answer."""

import asyncio
import statistics
import time

import psutil
from jupyter_client.manager import start_new_async_kernel

from benchmarks._measure import report

KERNELS = 20
FIRST = "import pokerlib as pk; pk.widgets.showdown(); pk.equity('Ah Kd', 'Qs Qd')"
THEN = "pk.plots.bars(pk.count_hands(5), title='', label='')"


async def student(everyone: asyncio.Barrier) -> tuple[float, float, float, float]:
    """Seconds and processor seconds to the first answer, then resident and proportional memory after a figure."""
    start = time.perf_counter()
    manager, client = await start_new_async_kernel(startup_timeout=300, extra_arguments=["--log-level=ERROR"])

    async def ask(code: str) -> None:
        reply = await client.execute_interactive(code, output_hook=lambda _: None)
        if reply["content"]["status"] != "ok":
            raise RuntimeError(reply["content"])

    try:
        await ask(FIRST)
        waited, process = time.perf_counter() - start, psutil.Process(getattr(manager.provisioner, "pid", None))
        worked = sum(process.cpu_times()[:2])
        await everyone.wait()
        await ask(THEN)
        await everyone.wait()
        memory = process.memory_full_info()
        await everyone.wait()
        return waited, worked, memory.rss / 1e6, getattr(memory, "pss", memory.uss) / 1e6
    finally:
        client.stop_channels()
        await manager.shutdown_kernel(now=True)


async def arrive(count: int) -> list[tuple[float, float, float, float]]:
    everyone = asyncio.Barrier(count)
    return await asyncio.gather(*(student(everyone) for _ in range(count)))


def main() -> None:
    asyncio.run(arrive(1))  # Compiles, if nothing has.
    report("One kernel: start to first answer", asyncio.run(arrive(1))[0][0], "s")
    waited, worked, resident, proportional = zip(*asyncio.run(arrive(KERNELS)), strict=True)
    report(f"{KERNELS} kernels together: start to first answer, median", statistics.median(waited), "s")
    report("  slowest", max(waited), "s")
    report("  processor time each", statistics.mean(worked), "s")
    report("  resident memory each", max(resident), "MB", must=400, low=True)
    report("  memory each, with shared pages divided among them", statistics.mean(proportional), "MB")


if __name__ == "__main__":
    main()
