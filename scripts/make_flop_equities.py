"""Store the button's equity against the big blind on each of the 1,755 distinct flops. It takes about 20 s."""

from pokerlib import stored
from pokerlib._engine import jobs
from pokerlib.deck import Cards
from pokerlib.ranges import BIG_BLIND_CALL, BUTTON_RAISE, distinct_flops
from pokerlib.showdown import equity


def button_equity(flop: Cards) -> float:
    return float(equity(BUTTON_RAISE, BIG_BLIND_CALL, board=flop).equity[0])


def main() -> None:
    shares = jobs.run(button_equity, distinct_flops(), "Flops")
    stored.save(
        "flop_equities",
        {"equity": shares},
        command="python -m scripts.make_flop_equities",
        inputs={"raiser": str(BUTTON_RAISE), "caller": str(BIG_BLIND_CALL), "order": "pokerlib.ranges.distinct_flops"},
        error="None beyond floating-point rounding: every turn and river is counted.",
    )


if __name__ == "__main__":
    main()
