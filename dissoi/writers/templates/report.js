// Search and filters. The page is complete without them, and no text here becomes markup.
"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const [form, search, theme, subgroup, statusLine, further, clear, list] = [
  "form", "#search", "#theme", "#subgroup", "#status", "#further", "[type=reset]", "#answers details",
].map((selector) => document.querySelector(selector));
const PAGE = 20;
let listed = PAGE;
let point = null; // the link that asked for one point's answers

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();
const searchable = (element, selector) => {
  let text;
  const read = () => folded(all(selector, element).map((part) => part.textContent).join(" "));
  return { element, has: (word) => (text ??= read()).includes(word) };
};
const items = all(".item").map((item) => searchable(item, "q"));
const answers = all(".answers li").map((answer) => searchable(answer, "p"));
const counts = all(".count").map((element) => ({
  element,
  within: JSON.parse(element.dataset.within),
  everyone: {
    share: element.style.getPropertyValue("--share"),
    percent: element.querySelector(".percent")?.textContent,
    people: element.querySelector(".people")?.textContent,
  },
}));

function showCounts(code) {
  for (const { element, within, everyone } of counts) {
    const count = code ? (within[code] ?? { share: 0, percent: "–", people: "nobody" }) : everyone;
    element.style.setProperty("--share", count.share);
    for (const part of all(".percent, .people", element)) part.textContent = count[part.className];
  }
  for (const element of all(".everyone")) element.hidden = Boolean(code);
}

function highlight(words) {
  if (!window.Highlight) return;
  const marks = new Highlight();
  const pattern = new RegExp(words.map((word) => word.replace(/[^\p{L}\p{N}]/gu, ".")).join("|"), "giu");
  for (const { firstChild: text } of words.length ? all("q, .answers li:not([hidden]) p") : []) {
    for (const found of text?.data?.matchAll(pattern) ?? []) {
      const range = new Range();
      range.setStart(text, found.index);
      range.setEnd(text, found.index + found[0].length);
      marks.add(range);
    }
  }
  CSS.highlights.set("found", marks);
  // A long answer scrolls to its first match.
  for (const range of [...marks].filter((range, at, ranges) => range.startContainer !== ranges[at - 1]?.startContainer)) {
    const box = range.startContainer.parentElement;
    if (box.matches("p") && box.scrollHeight > box.clientHeight) {
      box.scrollTop += range.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 3;
    }
  }
}

function update() {
  const typed = search.value.split(/\s+/).filter(Boolean);
  const words = typed.map(folded);
  const fits = (element, key, wanted) => !wanted || element.dataset[key] === wanted;
  const matches = ({ element, has }) => fits(element, "theme", theme?.value) && words.every(has);
  const narrowed = Boolean(words.length || theme?.value);

  for (const item of items) item.element.hidden = !matches(item);
  for (const part of all("main > section:not(#answers, #method), .group")) {
    const chosen = !words.length && part.matches(`#themes, .group[data-theme="${theme?.value}"]`);
    part.hidden = narrowed && !chosen && !part.querySelector(".item:not([hidden])");
  }
  if (narrowed) for (const more of all(".group > details")) more.open = true;

  let found = 0;
  for (const answer of answers) {
    const { element } = answer;
    const wanted = fits(element, "subgroup", subgroup?.value) && fits(element, "point", point?.dataset.list);
    element.hidden = !(wanted && matches(answer) && ++found <= listed);
  }
  further.hidden = found <= listed;
  showCounts(subgroup?.value);
  const filtered = Boolean(narrowed || subgroup?.value || point);
  if (filtered) list.open = true;
  highlight(typed.filter((word) => /[\p{L}\p{N}]/u.test(word)));

  clear.hidden = !filtered;
  statusLine.replaceChildren();
  if (!filtered) return;
  const link = Object.assign(document.createElement("a"), { href: "#answers" });
  link.textContent = `${found.toLocaleString("en")} of the ${answers.length.toLocaleString("en")} answers in this report`;
  statusLine.append(link, point ? " under the chosen point." : found === 1 ? " matches." : " match.");
  if (subgroup?.value) {
    const name = Object.assign(document.createElement("bdi"), { textContent: subgroup.selectedOptions[0].text });
    statusLine.append(" Counts at the top and under each point are for ", name, "; quotes and themes are everyone’s.");
  }
}

function refilter(link = null) {
  [point, listed] = [link, PAGE];
  update();
}

form.addEventListener("input", () => refilter());
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", () => setTimeout(() => (refilter(), search.focus())));
further.addEventListener("click", () => ((listed += 5 * PAGE), update()));
for (const link of all("[data-list]")) {
  link.addEventListener("click", () => {
    search.value = "";
    if (theme) theme.value = "";
    refilter(link);
  });
}
for (const quote of all(".quote")) {
  quote.addEventListener("toggle", () => {
    const whole = quote.querySelector(".whole");
    whole.scrollTop = whole.querySelector("mark").offsetTop - whole.clientHeight / 3;
  });
}
document.body.classList.add("with-script");
update();
