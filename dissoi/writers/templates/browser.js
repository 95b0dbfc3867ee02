// The answer browser of one question. It changes nothing outside its own section.
const PAGE = 20;
const numeral = (count) => count.toLocaleString("en");
const answersIn = (count) => `${numeral(count)} ${count === 1 ? "answer" : "answers"}`;
const sum = (counts) => counts.reduce((total, count) => total + count, 0);
const joined = (nodes, between) => nodes.flatMap((node, at) => (at ? [between, node] : [node]));
const neverFormula = (text) => text.replace(/^[=+\-@\t\r]/, "'$&");
const csvCell = (text) => `"${neverFormula(text).replaceAll('"', '""')}"`;

function startBrowser(section) {
  const one = (selector) => section.querySelector(selector);
  const [form, box, list, further] = ["form", "input", ".shown", ".further"].map(one);
  const menus = [...form.querySelectorAll("select")];
  const [totals, sides] = [section.dataset.totals, section.dataset.sides].map((data) => JSON.parse(data));
  const answers = [...one(".held").children].map((element) => {
    const [text, tags] = [element.firstChild.textContent, element.dataset.tags.split(" ")];
    const [row, side] = [element.id.match(/\d+$/)[0], Number(tags[0].slice(1))];
    const { id = row } = element.dataset;
    return { element, text, tags, row, side, id, folded: fold(text), foldedId: fold(id) };
  });
  const isSample = answers.length < sum(totals[""]);
  let found, search, point;

  function update() {
    const chosen = menus.filter((menu) => menu.value);
    const typed = box.value.trim();
    search = parseSearch(typed);
    point = chosen.find((menu) => menu.value[0] === "p")?.value.slice(1);
    const fits = ({ tags }) => chosen.every((menu) => tags.includes(menu.value));
    const mayFit = ({ tags }) => chosen.every((menu) => tags.includes(menu.value) || tags.includes(menu.dataset.withheld));
    const candidates = answers.filter((answer) => mayFit(answer) && (!typed || search.matches(answer)));
    found = candidates.filter(fits);
    const named = chosen.map((menu) => `${menu.dataset.name}: ${menu.selectedOptions[0].text}`);
    if (typed) named.unshift(`Search: ${typed}`);
    describe(named, typed ? undefined : totalsOf(chosen.map((menu) => menu.value)), candidates.length - found.length);
    section.classList.toggle("filtered", named.length > 0);
    one(".clear").hidden = !named.length;
    list.replaceChildren();
    showMore(named.length ? PAGE : PAGE / 4);
  }

  // Everyone's counts are known for any one filter, with or without a side.
  function totalsOf(tags) {
    const side = tags.find((tag) => /^s\d/.test(tag));
    const counts = totals[tags.filter((tag) => tag !== side).join(" ")];
    return counts?.map((count, at) => (!side || side === `s${at}` ? count : 0));
  }

  function describe(named, everyone, withheld) {
    const held = sides.map((_, side) => found.filter((answer) => answer.side === side).length);
    const [counts, total] = [everyone ?? held, sum(everyone ?? held)];
    one(".filter").replaceChildren(...joined(named.map((name) => make("bdi", {}, name)), " · "));
    if (!named.length) one(".filter").append("All answers");
    const bySide = sides.map((name, at) =>
      make("span", { className: `side s${at % 6}` }, make("bdi", {}, name), ` ${numeral(counts[at])}`));
    one(".counts").replaceChildren(make("b", {}, answersIn(total)), " ", ...(sides.length > 1 ? joined(bySide, " ") : []));
    one(".remarks").textContent = [
      found.length < total && `This page lists ${numeral(found.length)} of these ${numeral(total)}.`,
      isSample && !everyone && `Among the ${numeral(answers.length)} that this page holds, of ${numeral(sum(totals[""]))}.`,
      withheld && (!everyone || found.length < total) && `${everyone ? "For some others" : `Up to ${numeral(withheld)} more may fit, but`} the subgroup is withheld, so that nobody is singled out.`,
      !found.length && /[\p{L}\p{N}]$/u.test(box.value) && !search.row && "Only whole words match; end one with * for longer ones.",
    ].filter(Boolean).join(" ");
  }

  function showMore(count) {
    const next = found.slice(list.children.length, list.children.length + count);
    list.append(...next.map((answer) => showAnswer(answer, search, point, Boolean(search.row))));
    further.hidden = list.children.length === found.length;
    further.firstChild.textContent = `Showing ${numeral(list.children.length)} of ${numeral(found.length)}.`;
    one(".export").disabled = one(".print").disabled = !found.length;
  }

  function choose(tags, typed = "") {
    box.value = typed;
    for (const menu of menus) menu.value = [...menu.options].find((option) => tags.includes(option.value))?.value ?? "";
    update();
  }

  function exportRows() {
    const wordings = menus.map((menu) => new Map([...menu.options].map((option) => [option.value, option.text])));
    const described = ({ tags }) => wordings.map((texts) => tags.filter((tag) => texts.has(tag) && tag !== "sent1").map((tag) => texts.get(tag)).join(" | "));
    const lines = [
      ["row", "id", ...menus.map((menu) => menu.dataset.name), "answer"],
      ...found.map((answer) => [answer.row, answer.id, ...described(answer), answer.text]),
    ];
    const content = `\ufeff${lines.map((line) => line.map(csvCell).join(",")).join("\r\n")}\r\n`;
    const href = URL.createObjectURL(new Blob([content], { type: "text/csv" }));
    make("a", { href, download: "answers.csv" }).click();
  }

  function printList() {
    showMore(found.length);
    section.classList.add("alone");
    addEventListener("afterprint", () => section.classList.remove("alone"), { once: true });
    print();
  }

  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  one(".clear").addEventListener("click", () => (choose([]), box.focus()));
  one(".export").addEventListener("click", exportRows);
  one(".print").addEventListener("click", printList);
  further.lastChild.addEventListener("click", () => showMore(5 * PAGE));
  section.closest("article").addEventListener("click", (event) => {
    const link = event.target.closest("a[data-list], a[data-row]");
    if (!link) return;
    choose(link.dataset.list?.split(" ") ?? [], link.dataset.row ? `row ${link.dataset.row}` : "");
    link.hash = section.id;
  });
  // After Back, a browser puts the controls as they were, and tells nobody.
  addEventListener("pageshow", () => setTimeout(update));
  update();
}
