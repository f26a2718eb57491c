// Lays the report out from its JSON.

const page = JSON.parse(document.getElementById("data").textContent);

function drawTable(section, table) {
  const element = add(section, "table");
  [table.header, ...table.rows].forEach((cells, index) => {
    const row = add(element, "tr");
    for (const cell of cells) add(row, index === 0 ? "th" : "td", "", cell);
  });
}

function drawAll(parent, items, draw) {
  for (const item of items) {
    const section = add(parent, "section");
    add(section, "h2", "", item.title);
    draw(section, item);
    if (item.caption) add(section, "p", "caption", item.caption);
  }
}

document.title = `${page.title} - trigsim`;
add(document.body, "h1", "", page.title);
for (const text of page.problems) add(document.body, "p", "problem", text);
for (const text of page.paragraphs) add(document.body, "p", "", text);
for (const { purpose, command } of page.recipes) {
  add(document.body, "p", "", purpose);
  add(document.body, "pre", "command", command);
}
drawAll(add(document.body, "div", "figures"), page.charts, drawChart);
drawAll(add(document.body, "div", "figures"), groupTabs(page.pictures), drawTabs);
drawAll(add(document.body, "div", "tables"), page.tables, drawTable);
const settings = add(document.body, "details");
add(settings, "summary", "", "Settings");
add(settings, "pre", "", page.settings);
