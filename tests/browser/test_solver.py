from playwright.sync_api import expect

import pokerlib as pk


def totals(node):
    return [f"{action}: {share:.1%}" for action, share in node.frequencies().items()]


def arriving(hands):
    """The hands that come at least a thousandth as often as the commonest, which are those that the viewer solves."""
    return [weight if weight > max(hands.weights) / 1000 else 0 for weight in hands.weights]


def test_walking_through_the_stored_flop_and_on_to_a_turn(lab):
    viewer = lab.show("pk.widgets.solver_viewer()")
    solution = pk.formats.load_solution(pk.formats.EXAMPLE_SOLUTION)
    node, choices = solution.at("check, bet 6"), viewer.locator(".pk-primary")
    expect(choices).to_have_text(totals(node))
    expect(viewer.locator(".pk-grid-legend")).to_contain_text(totals(node)[0])
    assert viewer.locator('[data-hand="A6o"]').evaluate("cell => cell.style.backgroundSize") != "100% 100%"

    viewer.locator('[data-hand="J8s"]').click()
    hearts = viewer.locator("tr", has_text="J♥8♥")
    expect(hearts).to_contain_text(f"{node.frequencies('Jh8h')['call']:.0%} ({node.values('Jh8h')['call']:.2f})")
    expect(hearts.locator("td").last).to_have_text(f"{node.value('Jh8h'):.2f}")
    viewer.locator('[data-hand="AA"]').click()
    expect(viewer).to_contain_text("AA is not in this range")

    viewer.get_by_role("button", name="raise to 27").press("Enter")
    expect(choices).to_have_text(totals(node.after("raise to 27")))
    choices.filter(has_text="call").click()
    expect(viewer.get_by_role("button", name="deal the ten of hearts")).to_be_disabled()
    viewer.get_by_role("button", name="deal the two of spades").click()
    spot = node.after("raise to 27, call, 2s").spot()
    turn = pk.solver.solve(spot.replace(oop=arriving(spot.oop), ip=arriving(spot.ip)))
    expect(viewer).to_contain_text("Solved afresh from the turn", timeout=90_000)
    expect(choices).to_have_text(totals(turn.at()))

    viewer.get_by_role("button", name="bet 6", exact=True).click()
    choices.filter(has_text="fold").click()
    expect(viewer).to_contain_text("The hand is over")
    viewer.get_by_role("button", name="start").click()
    expect(choices).to_have_text(totals(solution.at()))
