"""The marking page, used as a marker would use it."""

import base64
import csv
import io

import pytest
from classroom import QUIZ, edited, filled, grade, notebook, place, save
from nbformat import v4
from PIL import Image
from playwright.sync_api import expect

from poker_companion.grading import _enclosures

RUBRIC = "2: names the removed card\n- (1) says 51\n-0.5: no units"
SOLUTION = [
    *QUIZ,
    ("markdown", r"Why is it not $\frac{1}{4}$?"),
    ("answer", 'why = """Cards are not replaced."""'),
    ("key", f'sheet.key_written("why", {RUBRIC!r}, points=3)'),
]
HTML = '<script>window.ran = 1</script><img src="missing.png" onerror="window.ran = 1">'


def picture(width):
    content = io.BytesIO()
    Image.new("RGB", (width, 5)).save(content, "png")
    return base64.b64encode(content.getvalue()).decode()


def hand_in(folder, student, why="Because.", **answers):
    work = filled(f"id-{student}", SOLUTION, why=f"why = {why!r}", **answers)
    save(folder / "in" / f"{student}.ipynb", work)
    return work


@pytest.fixture
def page(browser, tmp_path):
    save(tmp_path / "quiz.ipynb", notebook(SOLUTION))
    faults = []
    with browser.new_context() as context:
        opened = context.new_page()
        opened.on("dialog", lambda dialog: dialog.accept())
        opened.on("pageerror", lambda error: faults.append(error))
        opened.on("console", lambda message: faults.append(message.text))
        yield opened
    assert not faults


def regrade(page, folder, *options):
    rows = grade(folder, *options)
    page.goto((folder / "out" / "marking.html").as_uri())
    return rows


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def fill(page, key, text):
    press(page, key, "ControlOrMeta+a")
    page.keyboard.type(text)
    press(page, "Escape")


def hand_back(page, folder):
    """Save into the output folder. Gives the file's rows."""
    with page.expect_download() as download:
        press(page, "s")
    path = folder / "out" / download.value.suggested_filename
    download.value.save_as(path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def listed(page):
    return page.locator("#students span:first-child").all_inner_texts()


def test_the_work_is_shown_and_stays_text(page, tmp_path, monkeypatch):
    work = hand_in(tmp_path, "Annika", rf"See below: $p \neq 4*3*2 \text{{{HTML}}}$")
    below = v4.new_markdown_cell(f"$$\\binom{{52}}{{2}}$$ ![tree](attachment:t.png) {HTML} [link](other.html) Annika")
    below.attachments = {"t.png": {"image/png": picture(11)}}
    plot = v4.new_code_cell("1 + 1")
    plot.outputs = [v4.new_output("display_data", data) for data in ({"image/png": picture(12)}, {"text/html": HTML})]
    work.cells.insert(place(work, "pairs") + 1, v4.new_markdown_cell("An aside on pairs."))
    save(tmp_path / "in" / "Annika.ipynb", edited(work, lambda cells: cells.extend([below, plot])))
    monkeypatch.setattr(_enclosures, "MOST_BYTES_INSIDE", 100)
    regrade(page, tmp_path)

    expect(page.locator("#asking mfrac")).to_be_visible()
    expect(page.locator("#finding math")).to_contain_text("p≠4")
    expect(page.locator("#cells math")).to_have_text("(522)")
    expect(page.locator("#cells .typeset")).to_contain_text(f"{HTML} [link](other.html)")
    pictures = page.locator("#cells img").all()
    assert [each.evaluate("image => image.decode().then(() => image.naturalWidth)") for each in pictures] == [11, 12]
    expect(page.locator("#cells")).not_to_contain_text("An aside on pairs.")
    press(page, "w")
    expect(page.locator("#cells")).to_contain_text("An aside on pairs.")
    assert page.locator("main a, main script").count() == 0
    assert page.evaluate("window.ran") is None

    assert "id-Annika" in page.locator("body").inner_text()
    press(page, "h", "t")
    assert "annika" not in page.locator("body").inner_text().lower()
    assert "id-" not in page.locator("body").inner_text()


def test_two_markers_mark_their_shares_by_keyboard(page, tmp_path):
    hand_in(tmp_path, "ann", pairs="pairs = 7")
    hand_in(tmp_path, "Zoë", pairs="pairs = 7")
    regrade(page, tmp_path)
    page.get_by_label("Number of markers").fill("2")
    press(page, "Enter", "s")
    expect(page.get_by_role("alert")).to_contain_text("Type your name first")
    [first] = listed(page)
    press(page, "Escape", "i")
    page.keyboard.type("=Neat\n41232")
    fill(page, "m", "Kim")
    page.reload()
    expect(page.get_by_label("Points")).to_have_value("1.5")
    [row] = hand_back(page, tmp_path)
    assert (row["points"], row["comment"]) == ("1.5", "'=Neat; names the removed card; no units")

    fill(page, "m", "Lee")
    page.get_by_label("Marker number").fill("2")
    press(page, "Enter")
    [second] = listed(page)
    fill(page, "p", "25")
    expect(page.locator("#standing")).to_contain_text("write a number from 0 to 3")
    expect(page.locator("output")).not_to_contain_text("not yet saved")
    fill(page, "p", "2,5")
    press(page, "[", "[", "[")
    expect(page.locator("#finding")).to_contain_text("1326")
    fill(page, "p", "+0.5")
    rows = hand_back(page, tmp_path)
    assert {(row["question"], row["points"]) for row in rows} == {("why", "2.5"), ("pairs", "'+0.5")}

    grades = regrade(page, tmp_path)
    assert (grades[first]["score"], grades[second]["score"]) == ("7.5", "9")
    expect(page.get_by_label("Points")).to_have_value("+0.5")
    press(page, "u", "]", "]", "]", "]")
    expect(page.locator("#standing")).to_contain_text("Counts 8.5.")
    hand_back(page, tmp_path)
    assert regrade(page, tmp_path)[second]["score"] == "8.5"
    fill(page, "p", "4")
    hand_back(page, tmp_path)
    assert regrade(page, tmp_path)[second]["score"] == "4"


def test_a_draft_outlasts_a_regrade_and_yields_to_a_newer_mark(page, tmp_path):
    hand_in(tmp_path, "ann")
    hand_in(tmp_path, "bo")
    regrade(page, tmp_path)
    fill(page, "m", "Kim")
    fill(page, "c", "Say which card")
    press(page, "z", "Enter")
    page.get_by_role("button", name="Say which card").click()
    press(page, "f")
    save(tmp_path / "out" / "marks-Lee.csv", b"student,question,points\nann,why,2\n")
    regrade(page, tmp_path)
    rows = hand_back(page, tmp_path)
    assert [(row["student"], row["points"], row["comment"]) for row in rows] == [("bo", "3", "Say which card")]

    press(page, "l")
    assert listed(page) == ["ann"]
    expect(page.get_by_label("Points")).to_have_value("2")
    press(page, "r")
    rows = hand_back(page, tmp_path)
    assert {(row["student"], row["points"], row["was"]) for row in rows} == {("ann", "0", "2"), ("bo", "3", "")}
    grades = regrade(page, tmp_path)
    assert [(row["why"], row["status"]) for row in grades.values()] == [("0", "ok"), ("3", "ok")]
    assert listed(page) == []

    press(page, "l", "c", "ControlOrMeta+a", "Delete", "Escape")
    hand_back(page, tmp_path)
    regrade(page, tmp_path)
    assert "Say which card" not in (tmp_path / "out" / "feedback" / "ann.html").read_text("utf-8")
    assert "Say which card" in (tmp_path / "out" / "feedback" / "bo.html").read_text("utf-8")


def test_a_groups_refused_upload_is_read_and_marked_once(page, tmp_path):
    save(tmp_path / "in" / "Reds_4_assignsubmission_file" / "work.pdf", b"%PDF-1.4")
    worksheet = "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)\n"
    worksheet += "Participant 5,Ann,Submitted,Reds,,10,-\nParticipant 6,Bo,Submitted,Reds,,10,-\n"
    regrade(page, tmp_path, "--gradebook", save(tmp_path / "worksheet.csv", worksheet.encode()))
    with page.expect_download() as download:
        page.get_by_role("link", name="Open this document").click()
    assert download.value.path().read_bytes() == b"%PDF-1.4"
    fill(page, "m", "Kim")
    press(page, "f")
    assert [row["points"] for row in hand_back(page, tmp_path)] == ["1", "1"]
