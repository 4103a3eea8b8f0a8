"""Mississippi Stud's practice game in a real JupyterLab, and its strategy card through Chromium's printer."""

import re

import pytest
from playwright.sync_api import expect
from widget_parts import faces, figure, press

import pokerlib as pk

stud = pk.casino.mississippi


def signed(amount, style):
    return f"{amount:+,{style}}".replace("-", "−")


def test_a_hand_is_played_to_its_payout(lab):
    output = lab.show("pk.widgets.mississippi_game(seed=3)")
    hole, board, seen = "Th Jh", pk.cards("Jc 3s 7s"), "Ac Tc Qd 7c Ad Ks 7d 8s 7h 9s"
    expect(faces(output, "You").first).to_have_attribute("aria-label", "ten of hearts")
    expect(faces(output, "Others").first).to_have_attribute("aria-label", "ace of clubs")
    expect(faces(output, "Board").first).to_have_attribute("aria-label", "face down")
    expect(output.locator(".pk-hint")).to_contain_text("3 high and 2 mid outs")
    height = output.bounding_box()["height"]

    press(output, "Bet 1x")
    expect(output.locator(".pk-hint")).to_contain_text("Hint: bet 3x.")
    output.get_by_label("Hints").uncheck()
    expect(output.locator(".pk-hint")).to_have_count(0)
    press(output, "Bet 2x")
    expect(faces(output, "Board").nth(1)).to_have_attribute("aria-label", "three of spades")
    press(output, "Bet 3x")
    expect(output).to_contain_text("You have a pair of jacks: every bet is paid 1 to 1.")
    expect(output.locator(".pk-bet b")).to_have_text(["+1", "+1", "+2", "+3"])
    expect(output).to_contain_text("Bankroll 107 after 1 hand")
    first, second = stud.values(hole, seen=seen), stud.values(hole, board[:1], seen, wagered=2)
    cost = max(first.values()) - first["1x"] + second["3x"] - second["2x"]
    expect(figure(output, "Your mistakes")).to_have_text(signed(-cost, ".2f"))
    best, card, _ = stud.edges()[6]
    expect(figure(output, "Luck")).to_have_text(f"{signed(7 - best.value + cost, '.2f')} ± {best.error:.1g}")
    assert output.bounding_box()["height"] == height

    output.get_by_label("Auto strategy").select_option("strategy card")
    press(output, "Auto")
    total = sum(stud.autoplay("strategy card", others=5, seed=4))
    expect(output).to_contain_text(f"Auto, strategy card: {signed(total, 'g')} antes")
    expect(output).to_contain_text(f"hands: {signed(1000 * card.value, '.0f')} ± {1000 * card.error:.1g} (simulated)")

    output.get_by_label("Other hands").select_option("hidden")
    expect(faces(output, "Others").first).to_have_attribute("aria-label", "face down")
    press(output, "Deal")
    press(output, "Fold")
    expect(output).to_contain_text("Bankroll 106 after 2 hands")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_card_prints_on_one_page(browser, paper, tmp_path):
    page = browser.new_page()
    stud.strategy_card(6).save(tmp_path / "card.html")
    card = (tmp_path / "card.html").read_text("utf-8")

    def sheets(html):
        page.set_content(html)
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))

    assert (sheets(card), sheets(card + card) > 1) == (1, True)
    page.close()
