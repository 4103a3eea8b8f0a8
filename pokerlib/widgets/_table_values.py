"""Set the cards at an Ultimate Texas Hold'em table, and see each action's exact value move."""

import functools

from pokerlib.casino.play import decks
from pokerlib.casino.ultimate import BLIND, chart, values
from pokerlib.casino.ultimate._rules import Pays
from pokerlib.casino.ultimate._strategy import cell
from pokerlib.common import display
from pokerlib.deck import Cards, CardsLike
from pokerlib.plots.palette import BLUE, ORANGE
from pokerlib.ranges import CLASSES
from pokerlib.widgets import _svg
from pokerlib.widgets._panel import Panel, View, button, notice
from pokerlib.widgets._picker import CardPicker


def table_values(
    hole: CardsLike = "Jd 4c",
    board: CardsLike = "Ks Kh 9c 6d 2s",
    seen: CardsLike = "3c 3d 5h 5s 7c 7d 8h 8s Tc Td",
    *,
    blind: Pays = BLIND,
    seed: int | None = None,
) -> Panel:
    """Each action's exact value in Ultimate Texas Hold'em, alone and with up to ten of the other players' cards."""
    picker = CardPicker(
        {"You": 2, "Board": (0, 3, 5), "Others": range(11)}, {"You": hole, "Board": board, "Others": seen}
    )
    by_hand, shuffles = chart(blind=blind), decks(seed)

    @functools.lru_cache(8)
    def worth(hole: Cards, board: Cards, seen: Cards) -> dict[str, float]:
        return values(hole, board, seen, blind=blind) if board or seen else by_hand[CLASSES[cell(hole)]]

    def draw() -> str:
        tools = button("deal", "Deal five other hands") + button("hide", "Take them away")
        if picker.missing:
            return tools + notice(picker.missing)
        hole, board, seen = picker.picked().values()
        return tools + _comparison(worth(hole, board, Cards()), worth(hole, board, seen), len(seen))

    def act(action: str) -> None:
        others = next(shuffles) - picker.value["You"] - picker.value["Board"]
        picker.value = {**picker.value, "Others": others[:10] if action == "deal" else ""}

    # Load the kernel of every street now, so that no later click has to wait for one.
    deck = next(decks(0))
    for size in (0, 3, 5):
        values(deck[:2], deck[2 : 2 + size], deck[32:])
    return Panel("table of values", picker, View(draw, picker, act=act, height=15))


def _comparison(alone: dict[str, float], informed: dict[str, float], seen: int) -> str:
    before, after = (max(worth, key=worth.__getitem__) for worth in (alone, informed))
    lead = informed[after] - max(value for action, value in informed.items() if action != after)
    if not seen:
        remark = "Add other players' cards to see the values move."
    elif informed[after] - informed[before] > 1e-9:
        remark = f"Alone you would choose {before}, and give up {informed[after] - informed[before]:.3f} antes."
    else:
        remark = "These cards do not change the decision."
    rows = []
    for action in informed:
        change = informed[action] - alone[action]
        amounts = (f"{amount:+.3f}".replace("-", "−") for amount in (alone[action], informed[action], change))
        rows.append([action, *amounts, _svg.bar(abs(change), BLUE if change > 0 else ORANGE)])
    header = ["Action", "Alone", f"With {seen} card{'s' * (seen != 1)} seen", "Change", ""]
    table = display.table(rows, header, "Expected net antes for the whole hand")
    return f'<p><span class="pk-headline">Best: {after}, by {lead:.3f}.</span> {remark}</p>{display.html(table)}'
