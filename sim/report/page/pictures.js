// Draws a Picture of figure.hpp.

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

// Sizes the canvas, and returns where a picture's x and y fall on it.
function frame(canvas, picture) {
  const [left, bottom, right, top] = boundsOf(picture);
  const [width, height] = [right - left, (top - bottom) * picture.stretch];
  const wide = width > 3 * height;
  const ticked = picture.x_ticks.length + picture.y_ticks.length > 0;
  const margin = picture.cells.columns > 0 && !ticked ? 0 : 50;
  const indent = picture.y_ticks.length > 0 ? 50 : 0;
  const scale = (wide ? 2200 : 1000) / (Math.max(width, height) || 1);
  const x = (value) => Math.round(indent + margin + (value - left) * scale);
  const y = (value) => Math.round(margin + (top - value) * scale * picture.stretch);
  canvas.width = x(right) + margin;
  canvas.height = y(bottom) + margin;
  return { x, y, wide, box: { left: x(left), right: x(right), top: y(top), bottom: y(bottom) } };
}

function drawCells(pen, { x, y }, cells) {
  const { columns, values } = cells;
  cellColours(cells).forEach((style, index) => {
    const column = index % columns;
    const row = values.length / columns - Math.floor(index / columns);
    pen.fillStyle = style;
    pen.fillRect(x(column), y(row), x(column + 1) - x(column), y(row - 1) - y(row));
  });
}

function drawTicks(pen, { x, y, box }, picture) {
  pen.save();
  pen.fillStyle = ink;
  pen.lineWidth = 1;
  pen.textBaseline = "middle";
  pen.textAlign = "center";
  for (const [at, label] of picture.x_ticks) {
    stroke(pen, "#d9dee4", x(at), box.top, x(at), box.bottom + 8);
    pen.fillText(label, x(at), box.bottom + 26);
  }
  pen.textAlign = "right";
  for (const [at, label] of picture.y_ticks) {
    stroke(pen, "#d9dee4", box.left - 8, y(at), box.right, y(at));
    pen.fillText(label, box.left - 12, y(at));
  }
  pen.restore();
}

// Kept inside the canvas, and edged with white to stand out from what lies below.
function write(pen, text, x, y) {
  const left = Math.max(0, Math.min(x, pen.canvas.width - pen.measureText(text).width - 2));
  Object.assign(pen, { strokeStyle: "#fff", fillStyle: ink, lineWidth: 6, lineJoin: "round" });
  pen.strokeText(text, left, y);
  pen.fillText(text, left, y);
}

function labelLines(pen, { x, y }, lines) {
  pen.font = "19px system-ui, sans-serif";
  for (const [x1, y1, x2, y2, , , label] of lines) {
    // Off the middle, where lines tend to cross.
    const [atX, atY] = [x(0.58 * x1 + 0.42 * x2), y(0.58 * y1 + 0.42 * y2)];
    if (label) write(pen, label, atX - pen.measureText(label).width / 2, atY + 7);
  }
}

function drawDots(pen, { x, y }, dots) {
  pen.lineWidth = 4;
  for (const [dotX, dotY, number, , cross] of dots) {
    const [left, top] = [x(dotX), y(dotY)];
    if (cross) {
      for (const side of [-8, 8]) {
        stroke(pen, colour(number), left - side, top - 8, left + side, top + 8);
      }
      continue;
    }
    pen.fillStyle = colour(number);
    pen.beginPath();
    pen.arc(left, top, dots.length > 150 ? 4 : 6, 0, 2 * Math.PI);
    pen.fill();
  }
  // A label that would cover another is left out.
  const placed = [];
  for (const [dotX, dotY, , label] of dots.filter((dot) => dot[3])) {
    const [left, base, width] = [x(dotX) + 9, y(dotY) - 9, pen.measureText(label).width];
    const covers = (other) =>
      Math.abs(other.base - base) < 20 &&
      left < other.left + other.width && other.left < left + width;
    if (placed.some(covers)) continue;
    placed.push({ left, base, width });
    write(pen, label, left, base);
  }
}

function drawPicture(section, picture) {
  const canvas = add(section, "canvas", "picture");
  const view = frame(canvas, picture);
  if (view.wide) section.closest("section").className = "wide";
  const pen = canvas.getContext("2d");
  pen.font = "24px system-ui, sans-serif";
  pen.globalAlpha = picture.lines.length > 0 ? 0.5 : 1;
  drawCells(pen, view, picture.cells);
  pen.globalAlpha = 1;
  drawTicks(pen, view, picture);
  pen.lineWidth = 3;
  for (const [x1, y1, x2, y2, number, opacity] of picture.lines) {
    pen.globalAlpha = opacity;
    stroke(pen, colour(number), view.x(x1), view.y(y1), view.x(x2), view.y(y2));
  }
  pen.globalAlpha = 1;
  drawDots(pen, view, picture.dots);
  labelLines(pen, view, picture.lines);

  const legend = add(section, "div", "legend");
  for (const [number, text] of picture.legend) {
    add(legend, "span", "", text).style.borderColor = colour(number);
  }
  if (picture.caption) add(section, "p", "caption", picture.caption);
}

function drawTabs(section, { pictures }) {
  const bar = add(section, "div", "tabs");
  const pane = add(section, "div");
  const show = (shown) => {
    pictures.forEach((picture, index) => {
      bar.children[index]?.setAttribute("aria-pressed", picture === shown);
    });
    pane.replaceChildren();
    drawPicture(pane, shown);
  };
  for (const picture of pictures.filter(({ tab }) => tab)) {
    add(bar, "button", "", picture.tab).addEventListener("click", () => show(picture));
  }
  show(pictures.find(({ open }) => open) ?? pictures[0]);
}

function groupTabs(pictures) {
  const groups = [];
  for (const picture of pictures) {
    const last = groups.at(-1);
    if (picture.tab && last?.title === picture.title) last.pictures.push(picture);
    else groups.push({ title: picture.title, pictures: [picture] });
  }
  return groups;
}
