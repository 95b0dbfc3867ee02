// The page is complete without scripts. They add the answer browser, and copy the chart's table.
function copyTable(button) {
  const { lines, notes } = JSON.parse(button.dataset.copy);
  const table = lines.map((line) => line.map(neverFormula));
  const rows = table.map((line, at) => make("tr", {}, ...line.map((cell) => make(at ? "td" : "th", {}, cell))));
  const page = make("div", {}, make("table", {}, ...rows), make("p", {}, notes.join(" ")));
  const fill = (event) => {
    event.clipboardData.setData("text/plain", [...table.map((line) => line.join("\t")), "", notes.join(" ")].join("\n"));
    event.clipboardData.setData("text/html", page.innerHTML);
    event.preventDefault();
  };
  // Unlike navigator.clipboard, this also works in a notebook's frame.
  document.addEventListener("copy", fill);
  const wording = (button.dataset.wording ??= button.textContent);
  button.textContent = document.execCommand("copy") ? "Copied" : "Could not copy";
  document.removeEventListener("copy", fill);
  setTimeout(() => (button.textContent = wording), 2000);
}

document.body.classList.add("with-script");
document.querySelectorAll(".browser").forEach(startBrowser);
for (const button of document.querySelectorAll("[data-copy]")) button.addEventListener("click", () => copyTable(button));
