"""A strategy card's words, on the screen, on paper and as plain text."""

import math
from html import escape
from typing import TypeAlias

from pokerlib.casino.mississippi._rules import PAYS, Table, plain
from pokerlib.casino.mississippi._tree import FEW_OF_SUIT, KINDS, Floats
from pokerlib.common import display

#: The title, then headings, each with its sentences and tables.
Parts: TypeAlias = tuple[str, dict[str, list[str | display.Markup]]]

MARK = '<meta name="generator" content="pokerlib strategy card">'
_PAPER = """
@page { margin: 14mm }
body { font: 11pt/1.3 sans-serif; max-width: 182mm; margin: 0 auto; color: #000; background: #fff }
table { border-collapse: collapse }
th, td { border-bottom: 1px solid #999; padding: 2pt 9pt 2pt 0 }
"""


def last_thresholds(hands: int, wagered: int, pays: Table) -> tuple[float, float]:
    """The least points for 1x and for 3x with four cards, which are exactly the best play.

    Each ante wagered is worth points / unseen − 1. That is positive beyond `unseen` points, and a bet of 1x is as good
    as a fold from unseen / (wagered + 1).
    """
    unseen = 50 - 2 * hands
    step = next((10.0**-places for places in range(6) if all(round(pay, places) == pay for pay in pays)), 1e-6)
    return plain(math.ceil(round(unseen / (wagered + 1) / step, 6)) * step), plain(unseen + step)


def _from(least: float) -> str:
    return "always" if least == 0 else "never" if least == math.inf else f"{plain(least):,}+"


def _cells(one: float, three: float) -> list[str]:
    return ["–" if one == three < math.inf else _from(one), _from(three)]


def parts(hands: int, bonus: bool, least: Floats, pays: Table) -> Parts:
    worth = {hand: f"{plain(pay + 1):,}" for hand, pay in zip(PAYS, pays, strict=False)}
    others = ", ".join(f"{hand} {worth[hand]}" for hand in list(PAYS)[7::-1])
    count: list[str | display.Markup] = [
        f"Score every unseen card that could come next. A high out, which pairs your J, Q, K or A, scores "
        f"{worth['jacks or better']}. A mid out, which pairs your 6 to 10, scores {worth['sixes to tens']}.",
        f"A card that makes more than a pair scores instead: {others}.",
    ]
    if bonus:
        count.append(
            "With two or three cards, add 1 for each of your ranks that no other hand holds. If your cards are "
            f"suited, add 1 more if the other hands hold at most {FEW_OF_SUIT} of that suit."
        )
    early = [[kind, *_cells(*least[0, at]), *_cells(*least[1, at])] for at, kind in enumerate(KINDS)]
    last = [[f"{wagered} antes", *map(_from, last_thresholds(hands, wagered, pays))] for wagered in (3, 5, 7)]
    title = "Mississippi Stud, " + (f"with {hands} hands seen" if hands > 1 else "playing alone")
    return title, {
        "1. Count your points": count,
        "2. With two or three cards": [
            "Make the largest bet that your points reach. If they reach neither, fold.",
            display.table(early, ["Your hand", "Two: 1x", "Two: 3x", "Three: 1x", "Three: 3x"]),
            "After a first bet of 3x, do not fold with three cards.",
            "Suited: all of one suit. Connected: at most one rank missing between them, with the ace high or low. "
            "Plain: neither, and no pair. Small pair: twos to fives. Sixes or better: a hand that cannot lose.",
        ],
        "3. With four cards": [
            "With sixes or better, bet 3x. Otherwise count again" + ", with nothing added." * bonus + "." * (not bonus),
            display.table(last, ["Wagered so far", "1x", "3x"]),
        ],
    }


def sheet(card: Parts) -> str:
    title, sections = card
    body = f'<div style="font-size:1.5em;font-weight:bold">{escape(title)}</div>'
    for heading, blocks in sections.items():
        body += f'<div style="font-size:1.15em;font-weight:bold;margin-top:0.9em">{escape(heading)}</div>'
        body += "".join(f'<div style="margin:0.45em 0">{display.html(block)}</div>' for block in blocks)
    return f'<div style="max-width:44em;border:2px solid #777;border-radius:8px;padding:1em 1.3em">{body}</div>'


def page(card: Parts) -> str:
    head = f'<meta charset="utf-8">{MARK}<title>{escape(card[0])}</title><style>{_PAPER}</style>'
    return f'<!doctype html>\n<html lang="en"><head>{head}</head><body><main>{sheet(card)}</main></body></html>\n'


def text(card: Parts) -> str:
    title, sections = card
    return "\n\n".join([title, *("\n".join([heading, *map(str, blocks)]) for heading, blocks in sections.items())])
