"""The Ultimate Texas Hold'em widgets, clicked in a real JupyterLab."""

import re

from playwright.sync_api import expect
from widget_parts import faces, press

import pokerlib as pk

uth = pk.casino.ultimate


def signed(amount, style):
    return f"{amount:+{style}}".replace("-", "−")


def figures(output, label):
    return output.get_by_role("row", name=label).get_by_role("cell")


def test_hands_are_played_to_their_payout(lab):
    output = lab.show("pk.widgets.ultimate_game(seed=1)")
    hole, board = pk.cards("8s 6c"), pk.cards("Kc 6s 3s 2c 3h")
    expect(faces(output, "You").first).to_have_attribute("aria-label", "eight of spades")
    expect(faces(output, "Dealer").first).to_have_attribute("aria-label", "face down")
    expect(output.locator(".pk-hint")).to_contain_text("Hint: check.")
    height = output.bounding_box()["height"]

    press(output, "Check")
    expect(output.locator(".pk-hint")).to_contain_text("Hint: bet 2x.")
    output.get_by_label("Hints").uncheck()
    expect(output.locator(".pk-hint")).to_have_count(0)
    press(output, "Check")
    press(output, "Bet 1x")
    expect(output).to_contain_text("You win: you have two pair, sixes and threes against the dealer's pair of threes.")
    expect(output.locator(".pk-bet b")).to_have_text(["+1", "push", "+1", "\xa0"])
    expect(output).to_contain_text("Bankroll 102 after 1 hand")
    flop = uth.values(hole, board[:3])
    cost = flop["2x"] - flop["check"]
    expect(figures(output, "Your mistakes").nth(1)).to_have_text(signed(-cost, ".2f"))
    expect(figures(output, "Luck").nth(1)).to_have_text(signed(2 - uth.outcomes().mean + cost, ".2f"))
    assert output.bounding_box()["height"] == height

    output.get_by_label("Trips bet").check()
    output.get_by_label("Other hands").select_option("5 shown")
    expect(faces(output, "Others").first).not_to_have_attribute("aria-label", "face down")
    output.get_by_role("button", name="Deal").press("Enter")
    expect(output.locator("[data-bet=Trips] .pk-chip")).to_have_text("1")
    expect(output.get_by_role("button", name="Bet 4x")).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(output).to_contain_text("after 2 hands")
    for name in ("Expected from perfect play", "Luck"):
        expect(figures(output, name).nth(1)).to_contain_text(f"± {uth.perfect_sharing_gain().error:.1g}")
    press(output, "Auto")
    expect(output).to_contain_text(re.compile(r"1,000 hands: −\d+ ± [\d.]+ \(simulated\)"))

    output.get_by_label("Auto strategy").select_option("timid")
    press(output, "Auto")
    total = sum(uth.autoplay("timid", seed=3, trips=uth.TRIPS))
    expect(output).to_contain_text(f"Auto, timid: {signed(total, 'g')} antes")
    expect(output).to_contain_text(f"hands: {signed(1000 * uth.outcomes(uth.TIMID, trips=uth.TRIPS).mean, '.0f')}.")
    press(output, "Start again")
    expect(output).to_contain_text("Bankroll 100 after 0 hands")


def test_table_values(lab):
    output = lab.show("pk.widgets.table_values(seed=1)")
    expect(figures(output, "1x")).to_have_text(["1x", "−1.789", "−2.306", "−0.517", ""])
    expect(output).to_contain_text("Best: fold")
    press(output, "Take them away")
    expect(output).to_contain_text("Best: 1x, by 0.211.")
    for left in range(5, 0, -1):
        expect(output.get_by_role("button", name="from Board")).to_have_count(left)
        output.get_by_role("button", name="from Board").first.click()
    for slot, cards in (("You", "Kh 5c"), ("Others", "Kd 5s")):
        output.get_by_role("textbox", name=slot).fill(cards)
        output.get_by_role("textbox", name=slot).press("Enter")
    expect(figures(output, "4x").nth(1)).to_have_text("−0.118")
    expect(figures(output, "4x").nth(2)).to_have_text(signed(uth.values("Kh 5c", seen="Kd 5s")["4x"], ".3f"))
    press(output, "Deal five other hands")
    expect(output).to_contain_text("With 10 cards seen")
    output.get_by_role("button", name="five of clubs from You").click()
    expect(output.locator(".pk-view .pk-notice")).to_have_text("Pick 1 more card for You.")
