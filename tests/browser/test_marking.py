"""The marking page saves a marks.csv that the next run takes up."""

from classroom import QUIZ, WRITTEN, filled, grade, notebook, save
from playwright.sync_api import expect


def test_marks_typed_on_the_page_reach_the_grades(browser, tmp_path):
    save(tmp_path / "quiz.ipynb", notebook(QUIZ + WRITTEN))
    answers = {"=ann": '=1 <b>"Because"</b>', "Zoë": "No, it\nis not."}
    for student, why in answers.items():
        save(tmp_path / "in" / f"{student}.ipynb", filled(student, QUIZ + WRITTEN, why=f"why = {why!r}"))
    marks = save(tmp_path / "out" / "marks.csv", "student,question,points\nZoë,pairs,0\n".encode())
    grade(tmp_path)

    with browser.new_page() as page:
        page.goto((tmp_path / "out" / "report.html").as_uri())
        page.get_by_role("link", name="Mark the written answers").click()
        expect(page.get_by_role("group", name="=ann")).to_contain_text(answers["=ann"])
        page.get_by_label("Points").first.fill("2.5")
        page.get_by_label("Comment").first.fill('-1, for "why"')
        page.keyboard.press("Enter")
        page.keyboard.type("1")
        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        expect(page.locator("output")).to_have_text("2 of 2 marked, not yet saved")
        with page.expect_download() as download:
            page.get_by_role("button", name="Save marks.csv").click()
        download.value.save_as(marks)

        marks.write_text(marks.read_text("utf-8").replace('"why","1"', '"why","2"'), "utf-8")
        rows = grade(tmp_path)
        page.reload()
        expect(page.get_by_label("Points").last).to_have_value("2")
        assert [(row["score"], row["status"]) for row in rows.values()] == [("9.5", "ok"), ("8", "pairs: overridden")]
        page.goto((tmp_path / "out" / "report.html").as_uri())
        page.get_by_role("link", name="=ann").click()
        expect(page.get_by_role("row", name="why")).to_contain_text('Your teacher says: -1, for "why"')
