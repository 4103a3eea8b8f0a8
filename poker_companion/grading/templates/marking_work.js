// A student's work for one question, copied from the page's templates, with names hidden on request.
const byId = (id) => document.getElementById(id);
const MASK = "▒▒▒";
const LEAST_NAME_LETTERS = 3;
const ID_IN_CODE = /(\bstudent_id\s*=\s*|\bSheet\([^,()]*,\s*(?:student\s*=\s*)?)("[^"\n]+"|'[^'\n]+'|\d+)/g;

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const workOf = (student) => byId(`work-${students.indexOf(student)}`).content;
const isFor = (cell, at) => cell.dataset.questions.split(" ").includes(questions[at].name);

// The questions under which each student added cells of their own.
for (const student of students) {
  const added = [...workOf(student).querySelectorAll(".cell.added")];
  student.addedUnder = new Set(added.flatMap((cell) => cell.dataset.questions.split(" ")));
}

function copyOf(node) {
  const copy = document.importNode(node, true);
  for (const element of copy.querySelectorAll("[data-file]")) {
    element[element.tagName === "IMG" ? "src" : "href"] = byId(`file-${element.dataset.file}`).textContent;
  }
  return copy;
}

// Returns what to show, and how many of the student's own cells and files that leaves out.
function cellsFor(student, at, whole) {
  const files = [...workOf(student).querySelectorAll(".file")];
  if (whole || !files.length) return { shown: files.map(copyOf), elsewhere: "" };
  const cells = [...files[0].querySelectorAll(".cell")];
  // The question's own text is shown above the work.
  const own = cells.filter((cell) => isFor(cell, at) && !cell.matches(".given:has(> .written > .typeset)"));
  const loose = cells.filter((cell) => cell.matches(".added") && !cell.dataset.questions);
  const shown = own.map(copyOf);
  if (!own.length) shown.push(make("p", { className: "aside" }, "No cell was found for this question."));
  if (loose.length) shown.push(make("h3", {}, "Under no question"), ...loose.map(copyOf));
  const others = cells.filter((cell) => cell.matches(".added") && !own.includes(cell) && !loose.includes(cell));
  const counts = [counted(others.length, "more added cell"), counted(files.length - 1, "more file")].filter(Boolean);
  return { shown, elsewhere: counts.length ? `(${counts.join(", ")})` : "" };
}

function counted(count, noun) {
  if (!count) return "";
  return count === 1 ? `1 ${noun}` : `${count} ${noun}s`;
}

// A short number is left alone: in the work it is far likelier to be a count of cards than an ID.
function namePattern(names) {
  const parts = names.flatMap((name) => name.split(/[^\p{L}\p{M}]+/u)).filter((part) => part.length >= LEAST_NAME_LETTERS);
  const words = [...names.filter((name) => !/^(\d{1,3}|.)$/.test(name)), ...parts].sort((a, b) => b.length - a.length);
  const any = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|") || "(?!)";
  return new RegExp(`(?<![\\p{L}\\p{N}\\\\])(?:${any})(?![\\p{L}\\p{N}])`, "giu");
}

function hideNames(root, student) {
  const party = students.filter((other) => other.seat === student.seat);
  const pattern = namePattern(party.flatMap((member) => member.names));
  for (const element of root.querySelectorAll(".named")) element.remove();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    node.data = node.data.replace(ID_IN_CODE, `$1"${MASK}"`).replace(pattern, MASK);
  }
}

// A flag may quote a file's name, or name another student.
const anyStudent = namePattern(students.map((student) => student.student));
const withoutNames = (flag) => flag.replace(/"[^"]*"/g, `"${MASK}"`).replace(anyStudent, MASK);
