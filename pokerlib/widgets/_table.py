"""The one practice table: any `casino.play.Game`, with its cards, bets, hints, ledger and Auto."""

import itertools
from collections.abc import Iterable
from html import escape
from typing import Any

import ipywidgets
import numpy as np

from pokerlib.casino.play import MOST_OTHERS, Game, Seat
from pokerlib.common import display
from pokerlib.deck import Card
from pokerlib.widgets import _svg
from pokerlib.widgets._panel import Panel, View, asset, button, notice, row

AUTO_HANDS = 1000
_CHART_SIZE = (400, 230)


class _TableView(View):
    _css = asset("_panel.css") + asset("_table.css")


def table(
    game: Game, *, bankroll: float = 100, others: int = 0, hints: bool = True, side_bet: bool = False, seed: int | None
) -> Panel:
    """A playable table. A seed fixes the hands dealt, and Auto's."""
    shown = _Table(Seat(game, bankroll, others=others, side_bet=side_bet, seed=seed), hints, seed)
    settings = [shown.others, shown.hints, *[shown.side_bet] * bool(game.side_bet), shown.strategy]
    return Panel(f"{game.title} table", row(*settings), _TableView(shown.draw, *settings, act=shown.act, height=33))


class _Table:
    def __init__(self, seat: Seat, hints: bool, seed: int | None) -> None:
        self.seat, self.game, self.auto = seat, seat.game, ""
        self.auto_seeds = itertools.repeat(None) if seed is None else itertools.count(int(seed) + 1)
        snug: dict[str, Any] = {"layout": {"width": "max-content"}, "style": {"description_width": "initial"}}
        tables = {f"{count} shown" if count else "hidden": count for count in self.game.tables}
        self.others = ipywidgets.Dropdown(options=tables, value=seat.deal.others, description="Other hands", **snug)
        self.hints = ipywidgets.Checkbox(bool(hints), description="Hints", indent=False, **snug)
        side = f"{self.game.side_bet} bet from the next hand"
        self.side_bet = ipywidgets.Checkbox(seat.side_bet, description=side, indent=False, **snug)
        strategies = self.game.strategies(seat.deal.others)
        self.strategy = ipywidgets.Dropdown(options=strategies, description="Auto strategy", **snug)
        self.others.observe(self._change_table, "value")
        self.side_bet.observe(lambda change: setattr(seat, "side_bet", change.new), "value")

    def _change_table(self, change: Any) -> None:
        self.seat.show(change.new)
        chosen, names = self.strategy.value, self.game.strategies(change.new)
        self.strategy.options = names
        self.strategy.value = chosen if chosen in names and chosen != self.game.strategies(change.old)[0] else names[0]

    def act(self, action: str) -> None:
        self.auto = self._auto() if action == "auto" else ""
        if action == "deal":
            self.seat.next_hand()
        elif action == "restart":
            self.seat.restart()
        elif action != "auto":
            self.seat.act(action)

    def draw(self) -> str:
        allowed = self.game.actions(self.seat.deal)
        buttons = [button(action, words, enabled=action in allowed) for action, words in self.game.labels.items()]
        buttons.append(button("deal", "Deal", enabled=not allowed and self.seat.can_afford, primary=True))
        tools = button("auto", f"Auto: {AUTO_HANDS:,} hands") + button("restart", "Start again")
        left = f'{self._felt()}<div class="pk-actions">{"".join(buttons)}</div>{self._words()}'
        right = (
            f'<div>{tools}</div><div aria-live="{"polite" if self.auto else "off"}">{self.auto or self._ledger()}</div>'
        )
        return f'<div class="pk-columns"><div class="pk-play">{left}</div><div class="pk-books">{right}</div></div>'

    def _felt(self) -> str:
        deal = self.seat.deal
        rows = [_line(name, _cards(cards)) for name, cards in {**self.game.layout(deal), "You": deal.hole}.items()]
        seen = [*deal.seen, *[None] * 2 * (MOST_OTHERS - deal.others)]
        pairs = "".join(f'<span class="pk-other">{_cards(seen[at : at + 2])}</span>' for at in range(0, len(seen), 2))
        paid = {} if self.game.actions(deal) else self.game.payout(deal)
        bets = "".join(
            f'<span class="pk-bet" data-bet="{escape(name)}">{escape(name)}'
            f'<span class="pk-chip{" pk-no-chip" * (not stake)}">{stake:g}</span>'
            f"<b>{(_signed(paid[name]) if paid[name] else 'push') if paid and stake else '&nbsp;'}</b></span>"
            for name, stake in self.game.stakes(deal).items()
        )
        return f'<div class="pk-felt">{"".join(rows)}{_line("Others", pairs)}{_line("Bets", bets)}</div>'

    def _words(self) -> str:
        seat, deal, labels = self.seat, self.seat.deal, self.game.labels
        words = escape(self.game.describe(deal))
        if not self.game.actions(deal):
            words += f' <b class="pk-net">Net {_signed(sum(self.game.payout(deal).values()))}.</b>'
            words += "" if seat.can_afford else notice("Your bankroll cannot cover another hand. Start again.")
        elif self.hints.value:
            action, reason = self.game.hint(deal)
            words += f'<p class="pk-hint">Hint: {escape(labels[action].lower())}. {escape(reason)}</p>'
        # Without hints, a verdict waits for the end of the hand.
        if self.hints.value or not self.game.actions(deal):
            for taken, best, cost in seat.slips:
                better = escape(f'By the exact count, "{labels[best]}" was better than "{labels[taken]}"')
                words += f'<p class="pk-slip pk-quiet">{better} by {cost:.{2 if cost >= 0.005 else 4}f} antes.</p>'
        return f'<div class="pk-words">{words}</div>'

    def _ledger(self) -> str:
        seat, hands = self.seat, np.arange(len(self.seat.bankrolls))
        rows = [
            ["Expected from perfect play", _signed(seat.expected, ".2f") + _give_or_take(seat.error)],
            ["Your mistakes", _signed(-seat.mistakes, ".2f")],
            ["Luck", _signed(seat.luck, ".2f") + _give_or_take(seat.error)],
            ["Net result", _signed(seat.net, ".2f")],
        ]
        title = f"Bankroll {seat.bankrolls[-1]:,.10g} after {hands[-1]:,} hand{'s' * int(hands[-1] != 1)}"
        step = max(1, -(-int(hands[-1]) // 5))
        chart = _svg.lines(
            {
                "bankroll": (hands, seat.bankrolls),
                "with mistakes refunded": (hands, np.add(seat.bankrolls, seat.costs)),
            },
            xlabel="hands",
            ylabel="antes",
            alt=f"{title}, from {seat.bankrolls[0]:,.10g}. Mistakes have cost {seat.mistakes:.2f} antes.",
            xticks={at: f"{at:,}" for at in range(0, 5 * step + 1, step)},
            size=_CHART_SIZE,
        )
        return f'<p class="pk-headline">{title}</p>{display.html(display.table(rows))}{chart}'

    def _auto(self) -> str:
        strategy, others, side_bet = self.strategy.value, self.seat.deal.others, self.seat.side_bet
        nets = self.game.autoplay(strategy, AUTO_HANDS, others=others, side_bet=side_bet, seed=next(self.auto_seeds))
        (mean, sd), hands = self.game.expected(strategy, others, side_bet), np.arange(AUTO_HANDS + 1)
        centre, spread = mean * hands, 2 * sd * np.sqrt(hands)
        title = f"Auto, {strategy}: {_signed(sum(nets))} antes"
        band = f"{_signed(centre[-1] - spread[-1], '.0f')} to {_signed(centre[-1] + spread[-1], '.0f')}"
        error = _give_or_take(AUTO_HANDS * self.game.expected_error(strategy, others, side_bet))
        due = _signed(centre[-1], ".0f") + (error and f"{error} (simulated)")
        facts = f"Expected after {AUTO_HANDS:,} hands: {due}. Two standard deviations: {band}."
        chart = _svg.lines(
            {"this run": (hands, np.cumsum([0, *nets])), "expected, in its band": (hands, centre)},
            band=(hands, centre - spread, centre + spread),
            xlabel="hands",
            ylabel="net antes",
            alt=f"{title}. {facts}",
            size=_CHART_SIZE,
        )
        note = '<p class="pk-quiet">Your own bankroll is untouched, and returns with your next move.</p>'
        return f'<p class="pk-headline">{escape(title)}</p><p>{facts}</p>{chart}{note}'


def _signed(amount: float, style: str = ".10g") -> str:
    text = f"{amount:+,{style}}"
    return text[1:] if not text.strip("+-0.") else text.replace("-", "−")


def _give_or_take(error: float) -> str:
    """A standard error to one figure, or nothing beside an exact amount."""
    return f" ± {float(f'{error:.1g}'):g}" if error else ""


def _cards(cards: Iterable[Card | None]) -> str:
    faces = ((card.name, card.code) if card else ("face down", None) for card in cards)
    return "".join(f'<span role="img" aria-label="{name}">{display.card(code)}</span>' for name, code in faces)


def _line(name: str, content: str) -> str:
    return f'<span>{escape(name)}</span><div role="group" aria-label="{escape(name)}">{content}</div>'
