from playwright.sync_api import expect


def test_discards(lab):
    widget = lab.show("pk.widgets.discards()")
    headline, holds = widget.locator(".pk-headline"), widget.locator("[data-hold]")
    expect(holds).to_have_count(32)
    expect(holds.first).to_have_accessible_name("Rank 1, 28.71%: keep two of clubs, two of diamonds")

    for name, chance in (("nine of spades", "17.02%"), ("six of clubs", "25.90%")):
        widget.get_by_role("button", name=f"Discard the {name}").click()
        expect(headline).to_have_text(chance)
    expect(widget).to_contain_text("This hold ranks 2 of 32.")

    ace = widget.get_by_role("button", name="Discard the ace of hearts")
    ace.press("Enter")
    expect(headline).to_have_text("28.71%")
    expect(ace).to_have_attribute("aria-pressed", "true")
    expect(ace).to_be_focused()
    expect(widget.get_by_role("row", name="two pair").locator("td")).to_have_text(
        ["two pair", "✓", "2,592", "15.99%", ""]
    )

    widget.get_by_label("or better", exact=True).uncheck()
    expect(headline).to_have_text("15.99%")
    widget.get_by_role("button", name="Take the best hold").click()
    expect(headline).to_have_text("17.21%")

    widget.get_by_role("combobox").select_option("high card")
    widget.get_by_role("button", name="48.85%: keep ace of hearts").click()
    expect(widget.get_by_role("row", name="high card")).to_contain_text("87,131")

    height = widget.locator(".pk-view").bounding_box()["height"]
    widget.get_by_role("button", name="Clear").click()
    expect(widget).to_contain_text("Pick 5 cards for Hand.")
    assert widget.locator(".pk-view").bounding_box()["height"] == height
    widget.get_by_role("textbox").press_sequentially("Ah Kh Qh Jh 2c")
    widget.get_by_role("textbox").press("Enter")
    widget.get_by_role("combobox").select_option("royal flush")
    expect(holds.first).to_have_accessible_name(
        "Rank 1, 2.13%: keep ace of hearts, king of hearts, queen of hearts, jack of hearts"
    )
