"""Marking, editing, regrading and interruption in any order, against a dictionary of the marks that were given."""

import contextlib
import os
import tempfile
from pathlib import Path
from unittest import mock

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from marks_desk import FROM_THE_PAGE, Desk

STUDENTS = ("ann", "Zoë")
TABLES = st.sampled_from(["marks.csv", "grades.csv"])
PLACES = st.tuples(st.sampled_from(STUDENTS), st.sampled_from(["pairs", "why"]))
POINTS = st.sampled_from(["0", "1", "2.5", "4"])
MARKERS = st.sampled_from(["marks-first.csv", "marks-second.csv"])


class Marking(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary = tempfile.TemporaryDirectory()
        self.desk = Desk(Path(self.temporary.name), STUDENTS)
        self.given = {}
        self.automatic = dict.fromkeys(STUDENTS, 2)
        self.disputed = set()
        #: The places that were marked, and the tables that were saved, since the last whole run.
        self.touched = set()
        self.copies = {"marks.csv": [], "grades.csv": []}
        self.downloads = {}
        self.clock = 0
        self.history = b""
        self.whole_run()

    def teardown(self):
        self.temporary.cleanup()

    def give(self, place, points):
        self.touched.add(place)
        self.disputed.discard(place)
        self.given[place] = points
        if points == "auto":
            del self.given[place]

    def is_free(self, place, table):
        return place not in self.touched and f"old {table}" not in self.touched

    def download(self, marker, place, points, was):
        self.clock += 1
        rows = self.downloads.setdefault(marker, {})
        rows[place] = f"{','.join(place)},{points},,2030-01-01T00:{self.clock:02}:00Z,{was}"
        self.desk.write(marker, *rows.values(), header=FROM_THE_PAGE)

    @rule(place=PLACES, points=POINTS | st.just("auto"))
    def type_in_marks(self, place, points):
        if self.is_free(place, "marks.csv") and points != self.given.get(place, "auto"):
            self.desk.edit(*place, points=points)
            self.touched.add("marks.csv")
            self.give(place, points)

    @rule(place=PLACES, how=st.sampled_from(["blank", "delete"]))
    def clear_in_marks(self, place, how):
        if self.is_free(place, "marks.csv") and place in self.given:
            self.touched |= {"marks.csv", place}
            if how == "blank":
                self.desk.edit(*place, points="")
            else:
                self.desk.delete(*place)
                self.give(place, "auto")

    @rule(place=PLACES)
    def type_in_grades(self, place):
        if self.is_free(place, "grades.csv"):
            self.clock += 1
            points = f"3.{self.clock:02}1"
            self.desk.edit_grades(place[0], **{place[1]: points})
            self.touched.add("grades.csv")
            self.give(place, points)

    @rule(marker=MARKERS, place=PLACES, points=POINTS | st.just("+1"))
    def mark_on_the_page(self, marker, place, points):
        if place not in self.touched and (place[1], points) != ("why", "+1"):
            self.download(marker, place, points, was=self.given.get(place, ""))
            self.give(place, points)

    @rule(place=PLACES)
    def mark_without_seeing_the_mark(self, place):
        if place not in self.touched and place in self.given:
            self.download(f"marks-{self.clock}.csv", place, "0.25", was="")
            self.touched.add(place)
            self.disputed.add(place)

    @precondition(lambda self: not self.touched)
    @rule(marker=MARKERS)
    def delete_a_merged_file(self, marker):
        (self.desk.path / marker).unlink(missing_ok=True)

    @rule(table=TABLES, age=st.integers(0, 5))
    def save_an_old_copy(self, table, age):
        if table not in self.touched:
            (self.desk.path / table).write_bytes(self.copies[table][-1 - age % len(self.copies[table])])
            self.touched.add(f"old {table}")

    @rule(student=st.sampled_from(STUDENTS), points=st.sampled_from([0, 2, 4]))
    def change_the_key(self, student, points):
        self.desk.earn(student, points)
        self.automatic[student] = points

    @rule(writes=st.integers(0, 9))
    def interrupted_run(self, writes):
        left = iter(range(writes))

        def replace(draft, path, replace=os.replace):
            if next(left, None) is None:
                raise KeyboardInterrupt
            replace(draft, path)

        with mock.patch("os.replace", replace), contextlib.suppress(KeyboardInterrupt):
            self.desk.run()

    @rule(table=TABLES)
    def run_with_a_table_locked(self, table):
        def replace(draft, path, replace=os.replace):
            if path == self.desk.path / table:
                raise PermissionError(13, "In use")
            replace(draft, path)

        with mock.patch("os.replace", replace):
            self.check(self.desk.run())

    @rule()
    def whole_run(self):
        self.check(self.desk.run())
        assert {tuple(row[:2]): row[2].lstrip("'") for row in self.desk.table("marks.csv")[1:] if row[2]} == self.given
        self.touched.clear()
        for table, copies in self.copies.items():
            copies.append((self.desk.path / table).read_bytes())

    def check(self, grades):
        for student, grade in grades.items():
            pairs, why = self.given.get((student, "pairs"), "+0"), self.given.get((student, "why"))
            pairs = min(4, self.automatic[student] + float(pairs)) if "+" in pairs else float(pairs)
            assert grade.points == {"pairs": pairs, "why": why and float(why)}
            assert grade.score == pairs + float(why or 0)
            for question in grade.points:
                assert (f"{question}: markers disagree" in grade.status) == ((student, question) in self.disputed)

    @invariant()
    def the_history_only_grows(self):
        now = (self.desk.path / "history.jsonl").read_bytes()
        assert now.startswith(self.history)
        self.history = now


TestMarking = Marking.TestCase
TestMarking.settings = settings(
    max_examples=40, stateful_step_count=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
