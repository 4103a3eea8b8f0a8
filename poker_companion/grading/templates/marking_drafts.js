// What each marker typed, how it stands against the last run's marks, and the file that hands it in.
const data = JSON.parse(document.getElementById("data").textContent);
const { questions, students } = data;
const AUTO = "auto";
const ERASE = "-"; // As a comment. A blank one erases nothing.
const COLUMNS = ["student", "question", "points", "comment", "answer", "time", "was"];

// Every change is stored at once under a key of its own, so that two open tabs cannot undo each other's.
const shelf = {
  prefix: `pokerlib marking ${JSON.stringify([data.assignment, location.pathname])} `,
  held: new Map(),
  works: true,
  load() {
    try {
      for (const key of Object.keys(localStorage).filter((key) => key.startsWith(this.prefix))) {
        this.held.set(key.slice(this.prefix.length), JSON.parse(localStorage.getItem(key)));
      }
    } catch {
      this.works = false;
    }
  },
  get(...parts) {
    return this.held.get(JSON.stringify(parts)) ?? null;
  },
  set(parts, value) {
    const key = JSON.stringify(parts);
    this.held.set(key, value);
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
    } catch {
      this.works = false; // Storage may be forbidden or full. Saving the file needs none.
    }
  },
  all(kind) {
    const start = `[${JSON.stringify(kind)},`;
    return [...this.held].filter(([key, value]) => value && key.startsWith(start)).map(([, value]) => value);
  },
};
shelf.load();

let marker = shelf.get("marker") ?? "";

// A draft is one marker's mark. Its `points` and `comment` are blank where they leave the run's as they are, `was`
// and `wasComment` are what it knowingly replaces, and `sent` lists what earlier saves of it said. It is `taken`
// once a run has shown it, and `superseded` once a run has shown something newer.
const draftsOf = (name) => shelf.all("draft").filter((draft) => draft.marker === name);
const draftFor = (student, at) => shelf.get("draft", marker, student.student, questions[at].name);
const placeOf = (draft) => ["draft", draft.marker, draft.student, draft.question];
const keep = (draft) => shelf.set(placeOf(draft), draft);
const drop = (draft) => shelf.set(placeOf(draft), null);

const figure = (number) => String(Math.round(number * 1e4) / 1e4);
const isRelative = (points) => /^[+-]/.test(points);
const asGiven = (points) => (points === AUTO ? "" : points);
const asSaid = (comment) => (comment === ERASE ? "" : comment);

// Points as the file holds them, or null if the text is not a number.
function readPoints(typed) {
  const text = typed.trim().toLowerCase().replace(",", ".").replace("−", "-");
  if (text === "" || text === AUTO) return text;
  const found = /^([+-]?)\s*(\d+\.?\d*|\.\d+)$/.exec(text);
  return found && found[1] + figure(Number(found[2]));
}

// A later run shows a draft's own mark, or the one that it replaces, or else somebody's newer one.
function reconcile() {
  for (const student of students) {
    student.marks.forEach((run, at) => {
      const draft = draftFor(student, at);
      if (!draft) return;
      const before = JSON.stringify(draft);
      const ownPoints = draft.sent.some((sent) => sent.points && asGiven(sent.points) === run.given);
      const ownComment = draft.sent.some((sent) => sent.comment && asSaid(sent.comment) === run.comment);
      const pointsAgree = !draft.points || asGiven(draft.points) === run.given;
      const commentsAgree = !draft.comment || asSaid(draft.comment) === run.comment;
      if (pointsAgree && commentsAgree) {
        draft.superseded = false;
        draft.taken = !draft.unsaved;
      } else {
        const pointsMoved = !pointsAgree && !ownPoints && run.given !== draft.was;
        const commentMoved = !commentsAgree && !ownComment && run.comment !== draft.wasComment;
        draft.superseded = draft.taken || pointsMoved || commentMoved;
        if (!draft.superseded && draft.unsaved) Object.assign(draft, { was: run.given, wasComment: run.comment });
      }
      if (JSON.stringify(draft) !== before) keep(draft);
    });
  }
}

function liveDraft(student, at) {
  const draft = draftFor(student, at);
  return draft && !draft.superseded ? draft : null;
}

const commentNow = (student, at) => asSaid(liveDraft(student, at)?.comment || student.marks[at].comment);

function change(student, at, changes) {
  const run = student.marks[at];
  const blank = { points: "", comment: "", items: [], sent: [] };
  const draft = {
    ...(liveDraft(student, at) ?? blank),
    ...changes,
    marker,
    student: student.student,
    question: questions[at].name,
    answer: run.answer,
    time: new Date().toISOString(),
    was: run.given,
    wasComment: run.comment,
    unsaved: true,
    taken: false,
    superseded: false,
  };
  const isOnRecord = run.comment || draft.sent.some((sent) => sent.comment);
  if (changes.comment === "" && isOnRecord) draft.comment = ERASE;
  if (draft.points || draft.comment || draft.sent.length) keep(draft);
  else drop(draft);
}

// The points before any person's mark. For the total, that is the sum of the questions as they now stand.
function automaticPoints(student, at) {
  if (questions[at].name !== data.total) return student.marks[at].automatic;
  return questions.slice(0, at).reduce((sum, _, each) => sum + (pointsNow(student, each) ?? 0), 0);
}

function pointsNow(student, at) {
  const run = student.marks[at];
  const draft = liveDraft(student, at);
  if (!draft?.points || draft.taken) {
    if (questions[at].name !== data.total || (run.given && !isRelative(run.given))) return run.counted;
    const moved = automaticPoints(student, at) - student.marks.slice(0, at).reduce((sum, one) => sum + one.counted, 0);
    return run.counted === null && !moved ? null : Math.max(0, run.counted + moved);
  }
  const automatic = automaticPoints(student, at);
  if (draft.points === AUTO) return automatic;
  if (!isRelative(draft.points)) return Number(draft.points);
  return Math.min(questions[at].most, Math.max(0, automatic + Number(draft.points)));
}

function changeMarker(name) {
  // What was typed before any name was given belongs to the first name.
  const unnamed = marker ? [] : draftsOf("");
  marker = name;
  shelf.set(["marker"], name);
  for (const draft of name ? unnamed : []) {
    drop(draft);
    keep({ ...draft, marker });
  }
  reconcile();
}

// An apostrophe keeps a spreadsheet from running text as a formula.
function csvField(text) {
  const inert = text.replace(/^(?=\s*[=+\-@]|[\t\r])|(?<=[;\t])(?=[=+\-@])/g, "'");
  return `"${inert.replaceAll('"', '""')}"`;
}

const unsavedDrafts = () => draftsOf(marker).filter((draft) => draft.unsaved && !draft.superseded);

// Returns the file's name.
function download() {
  const drafts = draftsOf(marker).filter((draft) => !draft.superseded);
  const said = drafts.filter((draft) => draft.points || draft.comment);
  const rows = [COLUMNS, ...said.map((draft) => COLUMNS.map((column) => draft[column]))];
  const text = rows.map((row) => row.map(csvField).join(",") + "\r\n").join("");
  const href = URL.createObjectURL(new Blob(["\ufeff" + text], { type: "text/csv" }));
  const name = `marks-${marker.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-")}.csv`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
  for (const draft of drafts.filter((draft) => draft.unsaved)) {
    keep({ ...draft, unsaved: false, sent: [...draft.sent, { points: draft.points, comment: draft.comment }] });
  }
  return name;
}
