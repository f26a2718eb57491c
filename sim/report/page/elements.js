// What every part of the page draws with. Text reaches the document only as textContent.
"use strict";

// Okabe and Ito's colours, which colour-blind readers can tell apart, and then a spiral of hues.
const palette = ["#98a2ad", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const ink = "#1c2530";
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
