"""One deal, from the forced bets to the showdown."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from pokerlib.betting import bring_in
from pokerlib.betting.forced import blind_seats, open_strength
from pokerlib.common.checks import Seed, whole
from pokerlib.deck import Card, Cards, shuffled
from pokerlib.hands import Category, best_hand, explain
from pokerlib.variants._step import Step
from pokerlib.variants.streets import Street, rules_of

_COUNTS = ("no cards", "one card", "two cards", "three cards", "four cards", "five cards")


def deal(variant: str, players: int = 3, *, seed: Seed = None) -> list[Step]:
    """The steps of one deal in which nobody folds: the forced bets, each street, and the showdown.

    `variant` is "five-card draw" (2 to 6 players), "five-card stud" (to 10), "seven-card stud" (to 7) or "hold'em"
    (to 10).

    Cards come one at a time, clockwise, from the top of `pk.deck.shuffled(seed)`, and none is burnt. In draw, a player
    keeps a straight or better, or else any matched ranks, or else four to a flush, or else the two highest cards.

    >>> [step.name for step in deal("hold'em")]
    ['blinds', 'hole cards', 'the flop', 'the turn', 'the river', 'showdown']
    """
    rules = rules_of(variant)
    players = whole(players, f"the number of players in {rules.name}", 2, rules.most_players)
    is_stud = rules.streets[0].up > 0
    deck = iter(shuffled(seed))
    steps = [_forced_bets(players, is_stud)]
    for number, street in enumerate(rules.streets, 1):
        step = _dealt(steps[-1], street, deck)
        seat, why = _opener(step, number, is_stud)
        story = f"{_described(street)} Seat {seat} {why}."
        steps.append(replace(step, name=street.name, story=story, betting_round=number, first_to_act=seat))
    return [*steps, _showdown(steps[-1])]


def _forced_bets(players: int, is_stud: bool) -> Step:
    nothing = (Cards(),) * players
    if is_stud:
        return Step("antes", "Before any card is dealt, every player puts in a small ante.", nothing, nothing)
    small, big = blind_seats(players)
    story = f"Before any card is dealt, seat {small} posts the small blind and seat {big} the big blind."
    return Step("blinds", story, nothing, nothing)


def _dealt(before: Step, street: Street, deck: Iterator[Card]) -> Step:
    """The table once the street's cards are out. The step has no name or story yet."""
    hands, discards, face_up = list(before.hands), list(before.discards), before.face_up
    for is_up in [False] * street.down + [True] * street.up:
        lap = Cards(islice(deck, len(hands)))
        hands = [hand + card for hand, card in zip(hands, lap, strict=True)]
        if is_up:
            face_up += lap
    if street.exchange:
        kept = [_kept(hand) for hand in hands]
        discards = [hand - keep for hand, keep in zip(hands, kept, strict=True)]
        hands = [keep + Cards(islice(deck, 5 - len(keep))) for keep in kept]
    shared = Cards(islice(deck, street.shared))
    return Step("", "", tuple(hands), tuple(discards), before.board + shared, face_up + shared)


def _kept(hand: Cards) -> Cards:
    """The cards that a player keeps in the draw."""
    if best_hand(hand).category >= Category.STRAIGHT:
        return hand
    ranks, suits = Counter(card.rank for card in hand), Counter(card.suit for card in hand)
    matched = Cards(card for card in hand if ranks[card.rank] > 1)
    if matched:
        return matched
    four_to_a_flush = Cards(card for card in hand if suits[card.suit] == 4)
    if four_to_a_flush:
        return four_to_a_flush
    three_lowest = sorted(hand)[:3]
    return hand - three_lowest


def _described(street: Street) -> str:
    if street.exchange:
        return f"Each player may swap up to {_COUNTS[street.exchange]} for new ones, face down."
    if street.shared:
        return f"The dealer lays {_COUNTS[street.shared]} face up on the board, for everyone to use."
    parts = []
    if street.down:
        parts.append(f"{_COUNTS[street.down]} face down")
    if street.up:
        parts.append(f"{_COUNTS[street.up]} face up")
    return f"Each player gets {' and '.join(parts)}."


def _opener(step: Step, number: int, is_stud: bool) -> tuple[int, str]:
    """Who acts first in betting round `number`, and why."""
    players = len(step.hands)
    if not is_stud:
        if number == 1:
            _, big_blind = blind_seats(players)
            return (big_blind + 1) % players, "is next after the big blind, and acts first"
        return 0, "is next after the button, and acts first"
    showing = [Cards(card for card in hand if card in step.face_up) for hand in step.hands]
    if number == 1:
        return bring_in(showing), "shows the lowest card, and must post the bring-in"
    return max(range(players), key=lambda seat: open_strength(showing[seat])), "shows the best cards, and acts first"


def _showdown(last: Step) -> Step:
    hands = [best_hand(hand + last.board) for hand in last.hands]
    best, next_best = sorted(hands, reverse=True)[:2]
    winners = tuple(seat for seat, hand in enumerate(hands) if hand == best)
    verdict = f"Seat {winners[0]} wins." if len(winners) == 1 else "The best hands split the pot."
    story = f"{verdict} Compare the top two hands. {explain(best, next_best)}"
    every_card = Cards([*last.hands, last.board])
    return Step("showdown", story, last.hands, last.discards, last.board, face_up=every_card, winners=winners)
