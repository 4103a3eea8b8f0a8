// The desk: one question and one student at a time, and the keys that drive it.
const ITEM_KEYS = [..."1234567890"];
const MOST_REUSABLE = 6;
const CHECKBOXES = ["filter", "hide", "whole", "typed"];
const main = document.querySelector("main");

let at = 0; // The question.
let student = null;
let listed = []; // Fixed until the question or a setting changes, so that a student just marked can be gone back to.

const isTotal = () => questions[at].name === data.total;
const say = (text) => (byId("notice").textContent = text);
const nameOf = (one) => (byId("hide").checked ? `Student ${one.seat + 1}` : one.student);

function reasonsToLook(one, question) {
  const run = one.marks[question];
  const draft = draftFor(one, question);
  if (draft?.superseded && !draft.taken) return ["a newer mark stands in place of yours"];
  if (draft?.points && !draft.taken) {
    if (draft.answer !== run.answer) return ["changed since you marked it"];
    return pointsNow(one, question) === null ? ["to mark"] : [];
  }
  const reasons = run.flags.filter((flag) => !/^(score )?overridden$/.test(flag));
  if (run.counted === null && questions[question].name !== data.total) reasons.push("to mark");
  if (run.blank && !run.given && one.addedUnder.has(questions[question].name)) {
    reasons.push("no answer was found, but cells were added");
  }
  return reasons;
}

const needsLook = (one, question) => reasonsToLook(one, question).length > 0;

function myShare() {
  const shares = Math.max(1, Math.floor(byId("shares").value));
  const share = Math.min(shares, Math.max(1, Math.floor(byId("share").value)));
  const mine = students.filter((one) => one.seat % shares === share - 1);
  return byId("hide").checked ? mine.sort((a, b) => a.seat - b.seat) : mine;
}

function relist(wanted) {
  listed = myShare().filter((one) => !byId("filter").checked || needsLook(one, at));
  show(listed.includes(wanted) ? wanted : listed[0]);
}

function show(one) {
  student = one ?? null;
  const view = { question: questions[at].name, student: student?.student };
  for (const id of CHECKBOXES) view[id] = byId(id).checked;
  for (const id of ["share", "shares"]) view[id] = byId(id).value;
  shelf.set(["view"], view);
  drawWork();
  fillBoxes();
  drawMarks();
  main.scrollTop = 0;
  byId("students").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

function drawWork() {
  const question = byId(`question-${at}`)?.content;
  byId("asking").replaceChildren(...(question ? [copyOf(question.querySelector(".asked"))] : []));
  byId("rubric").replaceChildren(question ? copyOf(question.querySelector(".rubric")) : "");
  byId("out-of").textContent = `out of ${figure(questions[at].points)}`;
  document.body.classList.toggle("as-typed", byId("typed").checked);
  byId("nobody").hidden = Boolean(student);
  byId("paper").hidden = byId("mark").hidden = !student;
  if (!student) return;
  const { shown, elsewhere } = cellsFor(student, at, byId("whole").checked || isTotal());
  byId("cells").replaceChildren(...shown);
  byId("elsewhere").textContent = elsewhere;
  byId("finding").replaceChildren(copyOf(workOf(student).querySelectorAll(".finding")[at]));
  for (const sum of byId("finding").querySelectorAll("[data-sum]")) {
    sum.textContent = pointsText(student, Number(sum.dataset.sum));
  }
  byId("grouped").hidden = !student.group;
  const group = student.group && !byId("hide").checked ? ` (${student.group})` : "";
  byId("who").textContent = `${nameOf(student)}${group}: ${isTotal() ? "total" : questions[at].name}`;
  if (byId("hide").checked) ["cells", "finding"].forEach((id) => hideNames(byId(id), student));
}

function pointsText(one, question) {
  const points = pointsNow(one, question);
  return points === null ? "–" : figure(points);
}

function fillBoxes() {
  if (!student) return;
  const draft = liveDraft(student, at);
  byId("points").value = draft?.points || student.marks[at].given;
  byId("points").setCustomValidity("");
  byId("comment").value = commentNow(student, at).replaceAll("\n", "; ");
}

// Everything that depends on the marks, but for the two boxes, in which the marker may be typing.
function drawMarks() {
  const mine = myShare();
  const left = questions.map((_, question) => mine.filter((one) => needsLook(one, question)).length);
  const tabs = questions.map((question, each) => {
    const name = question.name === data.total ? "Total" : question.name;
    return button(each === at, () => turnTo(each), left[each] ? `${name} (${left[each]})` : name);
  });
  byId("questions").replaceChildren(...tabs);
  const rows = listed.map((one) => {
    const points = `${needsLook(one, at) ? "● " : ""}${pointsText(one, at)}`;
    const row = button(one === student, () => show(one), make("span", {}, nameOf(one)), make("span", {}, points));
    return Object.assign(row, { tabIndex: -1 });
  });
  byId("students").replaceChildren(...rows);
  const unsaved = unsavedDrafts().length;
  const toLookAt = left.reduce((sum, count) => sum + count);
  byId("progress").value = `${toLookAt} to look at${unsaved ? `, ${unsaved} not yet saved` : ""}`;
  if (!shelf.works) say("This browser keeps nothing for this page, so save before you close or reload it.");
  if (!student) return;
  drawStanding();
  drawItems();
  drawReusable();
}

function button(isCurrent, act, ...children) {
  const onclick = () => {
    act();
    main.focus();
  };
  return make("button", { ariaCurrent: String(isCurrent), onclick }, ...children);
}

function drawStanding() {
  const run = student.marks[at];
  const reasons = new Set([...run.flags, ...reasonsToLook(student, at)]);
  reasons.delete("to mark");
  byId("flags").replaceChildren(...[...reasons].map((reason) => make("li", {}, reason)));
  if (byId("hide").checked) {
    for (const item of byId("flags").children) item.textContent = withoutNames(item.textContent);
    hideNames(byId("flags"), student);
  }
  const automatic = automaticPoints(student, at);
  const parts = [pointsNow(student, at) === null ? "Not marked." : `Counts ${pointsText(student, at)}.`];
  if (automatic !== null) parts.push(`${isTotal() ? "The questions add up to" : "Automatic:"} ${figure(automatic)}.`);
  if (run.given) parts.push(`Given before: ${run.given}.`);
  byId("standing").textContent = byId("points").validationMessage || parts.join(" ");
  const draft = draftFor(student, at);
  byId("superseded").hidden = !draft?.superseded;
  if (draft?.superseded) {
    const mine = [draft.points, draft.comment].filter(Boolean).join(", ");
    byId("superseded").firstChild.textContent = `This mark has changed since you gave yours (${mine}), which is left out.`;
  }
}

const ownItems = () => shelf.get("items", questions[at].name) ?? [];
const allItems = () => [...questions[at].items, ...ownItems()];
const chosenItems = () => liveDraft(student, at)?.items ?? [];

function drawItems() {
  const typeset = byId(`question-${at}`)?.content.querySelectorAll(".item-text") ?? [];
  const rows = allItems().map((item, place) => {
    const key = place < ITEM_KEYS.length ? make("kbd", {}, ITEM_KEYS[place]) : "";
    const worth = item.points === null ? "" : make("b", {}, `${item.points > 0 ? "+" : ""}${figure(item.points)} `);
    const words = typeset[place] ? copyOf(typeset[place]) : item.text;
    const toggle = button(false, () => toggleItem(item), key, " ", worth, words);
    toggle.ariaPressed = String(chosenItems().includes(item.text));
    const row = make("div", { className: "item" }, toggle);
    if (place >= questions[at].items.length) {
      row.append(Object.assign(button(false, () => removeItem(item), "×"), { ariaLabel: `Remove ${item.text}` }));
    }
    return row;
  });
  byId("items").replaceChildren(...rows);
}

// The comments that this question has had from any marker, commonest first.
function drawReusable() {
  const counts = new Map();
  for (const one of students.filter((other) => other !== student)) {
    let comment = commentNow(one, at);
    for (const item of allItems()) comment = withoutSentence(comment, item.text);
    if (comment) counts.set(comment, (counts.get(comment) ?? 0) + 1);
  }
  let comments = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  if (byId("hide").checked) comments = comments.filter((comment) => comment.search(anyStudent) < 0);
  const rows = comments.slice(0, MOST_REUSABLE).map((comment) => {
    const reuse = () => setAndShow({ comment: withSentence(byId("comment").value, comment) });
    return make("div", { className: "item" }, button(false, reuse, comment));
  });
  const heading = rows.length ? make("p", { className: "aside" }, "Comments used before") : "";
  byId("reusable").replaceChildren(heading, ...rows);
  const options = comments.map((value) => make("option", { value }));
  const list = byId("comments");
  if (String(comments) !== String([...list.options].map((option) => option.value))) list.replaceChildren(...options);
}

const withSentence = (comment, sentence) => [withoutSentence(comment, sentence), sentence].filter(Boolean).join("; ");
const withoutSentence = (comment, sentence) => `; ${comment}; `.replace(`; ${sentence}; `, "; ").slice(2, -2).trim();

function set(changes) {
  const members = students.filter((one) => one.seat === student.seat);
  for (const one of student.group && byId("group").checked ? members : [student]) change(one, at, changes);
  drawMarks();
}

function setAndShow(changes) {
  if (!student) return;
  set(changes);
  fillBoxes();
  drawStanding();
}

// Items add to the automatic mark. A written answer starts from nothing, or from full points if all are deductions.
function pointsFromItems(items) {
  const worths = items.map((item) => item.points).filter((points) => points !== null);
  if (!worths.length) return "";
  const sum = worths.reduce((total, points) => total + points);
  if (automaticPoints(student, at) !== null) {
    return (sum < 0 ? "-" : "+") + figure(Math.min(questions[at].points, Math.abs(sum)));
  }
  const start = worths.every((points) => points < 0) ? questions[at].points : 0;
  return figure(Math.min(questions[at].points, Math.max(0, start + sum)));
}

function toggleItem(item) {
  if (!item || !student) return;
  const wasChosen = chosenItems().includes(item.text);
  const items = wasChosen ? chosenItems().filter((text) => text !== item.text) : [...chosenItems(), item.text];
  const comment = (wasChosen ? withoutSentence : withSentence)(byId("comment").value, item.text);
  const changes = { items, comment };
  if (item.points !== null) changes.points = pointsFromItems(allItems().filter((each) => items.includes(each.text)));
  setAndShow(changes);
}

function addItem() {
  const text = byId("item-text").value.trim();
  const points = readPoints(byId("item-points").value);
  if (!text || allItems().some((item) => item.text === text)) return say("Give the item words of its own.");
  if (points === null || points === AUTO || Math.abs(points) > questions[at].points) {
    return say(`An item is worth a number from -${questions[at].points} to ${questions[at].points}, or nothing.`);
  }
  shelf.set(["items", questions[at].name], [...ownItems(), { text, points: points ? Number(points) : null }]);
  byId("item-text").value = byId("item-points").value = "";
  byId("adding").open = false;
  say("");
  drawMarks();
  main.focus();
}

function removeItem(item) {
  shelf.set(["items", questions[at].name], ownItems().filter((other) => other.text !== item.text));
  drawMarks();
}

function faultIn(points) {
  const { most } = questions[at];
  if (points === null || Math.abs(points) > most) return `Not kept: write a number from 0 to ${figure(most)}.`;
  if (isRelative(points) && automaticPoints(student, at) === null) {
    return "Not kept: there is no automatic mark to adjust, so write the points with no sign.";
  }
  return "";
}

let pointsBeforeTyping = "";

function typePoints() {
  const points = readPoints(byId("points").value);
  const fault = faultIn(points);
  byId("points").setCustomValidity(fault);
  // The "2" on the way to a mistyped "25" must not stay as the mark.
  set({ points: fault ? pointsBeforeTyping : points });
}

function accept() {
  const points = student && pointsNow(student, at);
  if (points === null) return;
  const given = asGiven(liveDraft(student, at)?.points || student.marks[at].given);
  setAndShow({ points: given || figure(points) });
}

function undo() {
  if (!student) return;
  const isOnRecord = student.marks[at].given || draftFor(student, at)?.sent.length;
  const comment = chosenItems().reduce(withoutSentence, byId("comment").value);
  setAndShow({ points: isOnRecord ? AUTO : "", items: [], ...(chosenItems().length ? { comment } : {}) });
}

function settle(keepMine) {
  const draft = student && draftFor(student, at);
  if (!draft?.superseded) return;
  if (keepMine) change(student, at, { points: draft.points, comment: draft.comment, items: draft.items });
  else drop(draft);
  show(student);
  main.focus();
}

function step(by) {
  if (student && !byId("points").validity.valid) return byId("points").focus();
  const next = listed[listed.indexOf(student) + by];
  if (next) show(next);
  if (!next && by > 0) say("That was the last student. Press ] for the next question, or s to save.");
  else say("");
  if (next && document.activeElement === byId("points")) enterPoints();
  else main.focus();
}

function turnTo(question) {
  if (!questions[question]) return;
  const wasLast = student === listed.at(-1);
  at = question;
  say("");
  relist(wasLast ? null : student);
}

function enterPoints() {
  pointsBeforeTyping = liveDraft(student, at)?.points ?? "";
  byId("points").select();
}

function save() {
  if (!marker) {
    say("Type your name first, and save again: the file is named after you.");
    return byId("marker").focus();
  }
  if (student && !byId("points").validity.valid) return byId("points").focus();
  say(`Put ${download()} from your downloads in the output folder, and run pokerlib grade again.`);
  drawMarks();
}

function drawMarkers() {
  const names = new Set(shelf.all("draft").map((draft) => draft.marker));
  byId("markers").replaceChildren(...[...names].filter(Boolean).map((value) => make("option", { value })));
  byId("marker").value = marker;
}

function renameMarker() {
  const before = marker;
  const stranded = before ? unsavedDrafts().length : 0;
  changeMarker(byId("marker").value.trim());
  say(stranded ? `${counted(stranded, "unsaved mark")} stayed under the name ${before}.` : "");
  drawMarkers();
  relist(student);
}

const KEYS = {
  Enter: () => step(1),
  j: () => step(1),
  k: () => step(-1),
  "]": () => turnTo(at + 1),
  "[": () => turnTo(at - 1),
  p: () => byId("points").focus(),
  c: () => byId("comment").focus(),
  m: () => byId("marker").focus(),
  f: () => setAndShow({ points: figure(questions[at].points) }),
  z: () => setAndShow({ points: "0" }),
  a: accept,
  u: undo,
  r: () => settle(true),
  x: () => settle(false),
  s: save,
  l: () => byId("filter").click(),
  h: () => byId("hide").click(),
  w: () => byId("whole").click(),
  t: () => byId("typed").click(),
  i: () => {
    byId("adding").open = true;
    byId("item-text").focus();
  },
  "?": () => (byId("help").open = !byId("help").open),
};
ITEM_KEYS.forEach((key, place) => (KEYS[key] = () => toggleItem(allItems()[place])));

function actionInBox(key, box) {
  if (key === "Escape") return () => main.focus();
  if (key !== "Enter") return null;
  if (box.id === "points" || box.id === "comment") return KEYS.Enter;
  return box.closest("#adding") ? addItem : () => main.focus();
}

addEventListener("keydown", (event) => {
  // Many keyboards type [ and ] with AltGr or Option.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !"[]".includes(event.key);
  if (isShortcut || event.metaKey || event.isComposing) return;
  if (event.key === "Enter" && event.target.matches("button, summary, a")) return;
  const isInBox = event.target.matches("input:not([type=checkbox])");
  const action = isInBox ? actionInBox(event.key, event.target) : KEYS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

byId("points").addEventListener("focus", enterPoints);
byId("points").addEventListener("input", typePoints);
byId("comment").addEventListener("input", () => set({ comment: byId("comment").value.trim() }));
byId("marker").addEventListener("change", renameMarker);
byId("save").addEventListener("click", save);
byId("add").addEventListener("click", addItem);
byId("reclaim").addEventListener("click", () => settle(true));
byId("yield").addEventListener("click", () => settle(false));
for (const id of ["filter", "share", "shares"]) byId(id).addEventListener("change", () => relist(student));
for (const id of ["whole", "typed"]) byId(id).addEventListener("change", () => show(student));
// Staying on the same student would tell the marker which number is theirs.
byId("hide").addEventListener("change", () => relist(byId("hide").checked ? null : student));

addEventListener("storage", () => {
  shelf.load();
  drawMarks();
});
addEventListener("beforeunload", (event) => {
  if (unsavedDrafts().length) event.preventDefault();
});

function start() {
  reconcile();
  drawMarkers();
  const view = shelf.get("view");
  if (view) {
    for (const id of CHECKBOXES) byId(id).checked = view[id];
    for (const id of ["share", "shares"]) byId(id).value = view[id];
    at = questions.findIndex((question) => question.name === view.question);
  } else {
    at = questions.findIndex((_, question) => students.some((one) => needsLook(one, question)));
  }
  at = Math.max(0, at);
  relist(students.find((one) => one.student === view?.student));
  main.focus();
}
start();
