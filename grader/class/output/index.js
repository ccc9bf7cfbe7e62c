// Sorts and searches the table of students. Without it the page still shows everything.
"use strict";

const table = document.getElementById("students");
const search = document.getElementById("search");
const headings = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });
const fold = (text) => text.normalize("NFKC").toLowerCase();
const students = [...table.tBodies[0].rows].map((row) => {
  const cells = [...row.cells].map((cell) => cell.textContent);
  return { row, cells, text: fold(cells.join("\n")) };
});

function filter() {
  const words = fold(search.value).split(/\s+/);
  let shown = 0;
  for (const { row, text } of students) {
    row.hidden = !words.every((word) => text.includes(word));
    shown += !row.hidden;
  }
  document.getElementById("shown").textContent = `${shown} of ${students.length}`;
}

// A missing score sorts below zero, and missing text after all text.
const compareScores = (a, b) => (a === "" ? -1 : a) - (b === "" ? -1 : b);
const compareTexts = (a, b) => (a === "") - (b === "") || collator.compare(a, b);

function sortBy(heading) {
  const column = heading.cellIndex;
  const compare = heading.classList.contains("number") ? compareScores : compareTexts;
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  students.sort((a, b) => direction * compare(a.cells[column], b.cells[column]));
  // Moving rows one by one is slow while the page shows them.
  const body = table.tBodies[0];
  body.replaceChildren();
  for (const { row } of students) body.append(row);
}

for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
search.addEventListener("input", filter);
filter();
