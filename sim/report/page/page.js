// Draws the report from its JSON. Text reaches the document only as textContent.
"use strict";

const page = JSON.parse(document.getElementById("data").textContent);

// Okabe and Ito's colours, which colour-blind readers can tell apart, and then a spiral of hues.
const palette = ["#98a2ad", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const colour = (number) => palette[number] ?? `hsl(${(number * 137.5) % 360} 60% 45%)`;

function add(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

function stroke(pen, style, x1, y1, x2, y2) {
  pen.strokeStyle = style;
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.lineTo(x2, y2);
  pen.stroke();
}

function drawTable(section, table) {
  const element = add(section, "table");
  [table.header, ...table.rows].forEach((cells, index) => {
    const row = add(element, "tr");
    for (const cell of cells) add(row, index === 0 ? "th" : "td", "", cell);
  });
}

// Chart.js has neither intervals nor limit lines.
function drawMarks({ ctx: pen, scales: { x, y }, chartArea: area }, chart, isShown) {
  pen.save();
  pen.lineWidth = 1.5;
  const height = (value) => Math.min(y.getPixelForValue(value) || area.bottom, area.bottom);
  chart.series.forEach((series, index) => {
    if (!isShown(index)) return;
    series.low.forEach((low, point) => {
      const at = x.getPixelForValue(series.x[point] ?? point);
      stroke(pen, colour(index + 1), at, height(low), at, height(series.high[point]));
    });
  });
  if (chart.x_limit !== null) {
    const at = x.getPixelForValue(chart.x_limit);
    pen.setLineDash([6, 4]);
    stroke(pen, "#b3261e", at, area.top, at, area.bottom);
  }
  pen.restore();
}

function axis({ label, logarithmic }, values) {
  const finite = values.filter((value) => value > 0 || !logarithmic);
  return {
    type: logarithmic ? "logarithmic" : "linear",
    title: { display: label !== "", text: label },
    suggestedMin: finite.reduce((least, value) => Math.min(least, value), finite[0]),
    suggestedMax: finite.reduce((most, value) => Math.max(most, value), finite[0]),
  };
}

function drawChart(section, chart) {
  const named = chart.categories.length > 0;
  const datasets = chart.series.map((series, index) => ({
    label: series.name,
    data: series.y.map((y, point) => (named ? y : { x: series.x[point], y })),
    borderColor: colour(index + 1),
    backgroundColor: colour(index + 1),
    borderWidth: chart.style === "bars" ? 0 : 1.5,
    showLine: chart.style === "line",
    pointRadius: chart.style === "line" && series.y.length > 40 ? 0 : 3,
    maxBarThickness: 48,
  }));
  let x = axis(chart.x, chart.x_limit === null ? [] : [chart.x_limit * 1.02]);
  let y = axis(chart.y, chart.series.flatMap((series) => [...series.low, ...series.high]));
  if (named) x.type = "category";
  if (chart.style === "bars") x = { ...x, offset: named, grid: { offset: named } };
  if (chart.style === "timeline") {
    x = { ...x, type: "linear", stacked: true };
    y = { type: "category", stacked: true };
    for (const dataset of datasets) dataset.maxBarThickness = 36;
  }
  const isBars = chart.style === "bars" || chart.style === "timeline";
  new Chart(add(add(section, "div", "plot"), "canvas"), {
    type: isBars ? "bar" : "scatter",
    data: { labels: named ? chart.categories : undefined, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: chart.style === "timeline" ? "y" : "x",
      scales: { x, y },
      plugins: {
        legend: { display: datasets.length > 1 && datasets.length <= 16, labels: { boxWidth: 12 } },
      },
    },
    plugins: [{
      id: "marks",
      afterDatasetsDraw: (plot) => drawMarks(plot, chart, (index) => plot.isDatasetVisible(index)),
    }],
  });
}

// Shades run from white at zero to dark blue; negative values are orange.
function cellColours({ values, labels }) {
  if (labels) return values.map((value) => (value ? colour(value) : "#fff"));
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const lightness = (value) => 100 - (75 * Math.abs(value)) / largest;
  return values.map((value) => `hsl(${value < 0 ? 25 : 208} 75% ${lightness(value)}%)`);
}

function boundsOf({ cells, lines, dots }) {
  const points = [...dots, ...lines.flatMap(([x1, y1, x2, y2]) => [[x1, y1], [x2, y2]])];
  if (cells.columns > 0) points.push([0, 0], [cells.columns, cells.values.length / cells.columns]);
  const extreme = (pick, index) =>
    points.reduce((best, point) => pick(best, point[index]), points[0]?.[index] ?? 0);
  return [extreme(Math.min, 0), extreme(Math.min, 1), extreme(Math.max, 0), extreme(Math.max, 1)];
}

// Kept inside the canvas, and edged with white to stand out from what lies below.
function write(pen, text, x, y) {
  if (!text) return;
  const left = Math.max(0, Math.min(x, pen.canvas.width - pen.measureText(text).width - 2));
  Object.assign(pen, { strokeStyle: "#fff", fillStyle: "#1c2530", lineWidth: 6, lineJoin: "round" });
  pen.strokeText(text, left, y);
  pen.fillText(text, left, y);
}

function drawPicture(section, picture) {
  const [left, bottom, right, top] = boundsOf(picture);
  const wide = right - left > 3 * (top - bottom);
  if (wide) section.className = "wide";
  const margin = picture.cells.columns > 0 ? 0 : 50;
  const scale = (wide ? 2200 : 1000) / (Math.max(right - left, top - bottom) || 1);
  const x = (value) => Math.round(margin + (value - left) * scale);
  const y = (value) => Math.round(margin + (top - value) * scale);
  const canvas = add(section, "canvas", "picture");
  canvas.width = x(right) + margin;
  canvas.height = y(bottom) + margin;

  const pen = canvas.getContext("2d");
  const { columns, values } = picture.cells;
  cellColours(picture.cells).forEach((style, index) => {
    const column = index % columns;
    const row = values.length / columns - Math.floor(index / columns);
    pen.fillStyle = style;
    pen.fillRect(x(column), y(row), x(column + 1) - x(column), y(row - 1) - y(row));
  });
  pen.lineWidth = 3;
  for (const [x1, y1, x2, y2, number, opacity] of picture.lines) {
    pen.globalAlpha = opacity;
    stroke(pen, colour(number), x(x1), y(y1), x(x2), y(y2));
  }
  pen.globalAlpha = 1;
  pen.font = "24px system-ui, sans-serif";
  for (const [dotX, dotY, number, label] of picture.dots) {
    pen.fillStyle = colour(number);
    pen.beginPath();
    pen.arc(x(dotX), y(dotY), 6, 0, 2 * Math.PI);
    pen.fill();
    write(pen, label, x(dotX) + 9, y(dotY) - 9);
  }
  pen.font = "19px system-ui, sans-serif";
  for (const [x1, y1, x2, y2, , , label = ""] of picture.lines) {
    // Off the middle, where lines tend to cross.
    const [atX, atY] = [x(0.58 * x1 + 0.42 * x2), y(0.58 * y1 + 0.42 * y2)];
    if (label) write(pen, label, atX - pen.measureText(label).width / 2, atY + 7);
  }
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
const figures = add(document.body, "div", "figures");
drawAll(figures, page.charts, drawChart);
drawAll(figures, page.pictures, drawPicture);
drawAll(add(document.body, "div", "tables"), page.tables, drawTable);
const settings = add(document.body, "details");
add(settings, "summary", "", "Settings");
add(settings, "pre", "", page.settings);
