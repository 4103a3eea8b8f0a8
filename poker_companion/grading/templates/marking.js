// The page holds every row of marks.csv, so that saving keeps the overrides that it does not show.
const rows = JSON.parse(document.getElementById("marks").textContent);
const form = document.querySelector("form");
const boxes = [...form.querySelectorAll("fieldset")];
const [POINTS, COMMENT, ANSWER] = [2, 3, 4]; // The columns of marks.csv.
let unsaved = false;

// What was typed outlasts a closed tab, until a later run writes a page with other marks or answers.
const page = JSON.stringify([rows, boxes.map((box) => box.dataset.answer)]);
const shelf = `pokerlib ${location.pathname}`;

function keepDraft() {
  const typed = boxes.map((box) => [...box.elements].map((input) => input.value));
  try {
    localStorage.setItem(shelf, JSON.stringify({ page, rows, typed, unsaved }));
  } catch {} // Storage may be forbidden or full. Saving marks.csv needs none.
}

try {
  const draft = JSON.parse(localStorage.getItem(shelf));
  if (draft?.page === page) {
    Object.assign(rows, draft.rows);
    boxes.forEach((box, at) => draft.typed[at].forEach((text, place) => (box.elements[place].value = text)));
    unsaved = draft.unsaved;
  }
} catch {}

function report() {
  const done = boxes.filter((box) => box.elements[0].value !== "").length;
  form.querySelector("output").value = `${done} of ${boxes.length} marked${unsaved ? ", not yet saved" : ""}`;
}

// An apostrophe keeps a spreadsheet from running text as a formula.
function field(text) {
  const inert = text.replace(/^(?=\s*[=+\-@]|[\t\r])|(?<=[;\t])(?=[=+\-@])/g, "'");
  return `"${inert.replaceAll('"', '""')}"`;
}

form.addEventListener("input", (event) => {
  const box = event.target.closest("fieldset");
  rows[box.dataset.row][ANSWER] = box.dataset.answer;
  unsaved = true;
  keepDraft();
  report();
});

// Enter moves to the next answer's points, and does not download a file for each one.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.tagName !== "INPUT") return;
  event.preventDefault();
  const next = boxes[boxes.indexOf(event.target.closest("fieldset")) + 1];
  if (next) next.elements[0].focus();
  else form.querySelector("button").focus();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  for (const box of boxes) {
    const [points, comment] = box.elements;
    rows[box.dataset.row][POINTS] = points.value;
    rows[box.dataset.row][COMMENT] = comment.value;
  }
  const text = rows.map((row) => row.map(field).join(",") + "\r\n").join("");
  const href = URL.createObjectURL(new Blob(["\ufeff" + text], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "marks.csv" }).click();
  unsaved = false;
  keepDraft();
  report();
});

addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
addEventListener("pageshow", report);
