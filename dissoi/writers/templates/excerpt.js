// One answer in the list. No text here ever becomes markup.
const LONG = 700; // characters; a longer answer is shown around the words that matter
const SENTENCE_END = /[.!?。！？؟]["”’)]*\s+|[。！？\n]/g;

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// Whole sentences around [start, end], or whole words where a sentence runs on.
function around(text, start, end) {
  const ends = [0, ...[...text.matchAll(SENTENCE_END)].map((found) => found.index + found[0].length), text.length];
  const [earliest, latest] = [start - LONG / 3, Math.max(end, start + LONG / 3)];
  const from = ends.find((at) => at >= earliest && at <= start) ?? text.lastIndexOf(" ", earliest) + 1;
  const to = ends.find((at) => at >= latest && at <= latest + LONG / 2) ?? text.indexOf(" ", latest);
  const shown = text.slice(0, Math.min(to < 0 ? text.length : to, latest + LONG / 2)).trimEnd();
  return [Math.max(from, start - LONG / 2), shown.length];
}

// `point` is the one whose words are marked; without it, all points' are.
function showAnswer(answer, search, point, whole) {
  const { text, element } = answer;
  let at = 0;
  const runs = [...element.firstChild.childNodes].map((node) => {
    const points = node.dataset?.points.split(" ").filter((number) => !point || number === point);
    return { start: at, end: (at += node.textContent.length), points: points?.join(" ") };
  });
  const [hits, counted] = [search.places(answer), runs.find((run) => run.points)];
  const sought = [hits[0], counted && (point || !hits.length) && [counted.start, counted.end]].filter(Boolean);
  const windows = whole || text.length <= LONG
    ? [[0, text.length]]
    : (sought.length ? sought : [[0, 0]]).map((place) => around(text, ...place)).sort((one, other) => one[0] - other[0]);

  const item = element.cloneNode(true);
  const paragraph = item.firstChild;
  item.removeAttribute("id");
  paragraph.replaceChildren();
  let [reached, isCut] = [0, false];
  const gap = (until) => until > reached && (paragraph.append(reached ? " … " : "… "), (isCut = true));
  for (const [from, to] of windows) {
    gap(from);
    for (const run of runs) {
      const [start, end] = [Math.max(run.start, from, reached), Math.min(run.end, to)];
      if (start >= end) continue;
      const holder = run.points ? paragraph.appendChild(make("mark")) : paragraph;
      if (run.points) holder.dataset.points = run.points;
      let written = start;
      for (const [first, last] of hits.filter((hit) => hit[1] > start && hit[0] < end)) {
        const [left, right] = [Math.max(first, written), Math.min(last, end)];
        if (left < right) holder.append(text.slice(written, left), make("b", { className: "found" }, text.slice(left, right)));
        written = Math.max(written, right);
      }
      holder.append(text.slice(written, end));
    }
    reached = Math.max(reached, to);
  }
  gap(text.length);
  if (isCut) {
    const button = make("button", { type: "button", lang: "en" }, "Read the whole answer");
    button.addEventListener("click", () => {
      const opened = Object.assign(showAnswer(answer, search, point, true), { tabIndex: -1 });
      item.replaceWith(opened);
      opened.focus({ preventScroll: true });
    });
    item.append(" ", button);
  }
  return item;
}
