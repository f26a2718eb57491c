// Draws a Chart of figure.hpp.

const isUpperLimit = (chart, series, point) => chart.y.logarithmic && series.y[point] === 0;

function drawIntervals({ ctx: pen, scales: { x, y }, chartArea: area }, chart, series, style) {
  const height = (value) => (value > y.min ? y.getPixelForValue(value) : area.bottom);
  series.high.forEach((high, point) => {
    if (high === null) return;
    const at = x.getPixelForValue(series.x[point] ?? point);
    const top = height(high);
    const limit = isUpperLimit(chart, series, point);
    const bottom = limit ? top + 14 : height(series.low[point]);
    stroke(pen, style, at, top, at, bottom);
    stroke(pen, style, at - 4, top, at + 4, top);
    for (const side of [-4, 4]) stroke(pen, style, at, bottom, at + side, bottom - (limit ? 5 : 0));
  });
}

// Chart.js has neither intervals nor limit lines.
function drawMarks(plot, chart) {
  const { ctx: pen, scales: { x }, chartArea: area } = plot;
  pen.save();
  pen.lineWidth = 1.5;
  chart.series.forEach((series, index) => {
    if (plot.isDatasetVisible(index)) drawIntervals(plot, chart, series, colour(index + 1));
  });
  if (chart.x_limit !== null) {
    const at = x.getPixelForValue(chart.x_limit);
    pen.setLineDash([6, 4]);
    stroke(pen, "#b3261e", at, area.top, at, area.bottom);
    pen.fillStyle = "#b3261e";
    pen.textAlign = at > (area.left + area.right) / 2 ? "right" : "left";
    pen.fillText(" deadline ", at, area.top + 12);
  }
  pen.restore();
}

// A logarithmic axis is ruled only at the powers of ten, if it spans enough of them.
function keepDecades(scale) {
  const isDecade = ({ value }) =>
    Math.abs(Math.log10(value) - Math.round(Math.log10(value))) < 1e-9;
  if (scale.ticks.filter(isDecade).length > 2) scale.ticks = scale.ticks.filter(isDecade);
}

function axis({ label, logarithmic }, values) {
  const finite = values.filter((value) => value !== null && (value > 0 || !logarithmic));
  const least = finite.reduce((least, value) => Math.min(least, value), finite[0]);
  return {
    type: logarithmic ? "logarithmic" : "linear",
    title: { display: label !== "", text: label },
    // Upper limits need room for their arrows.
    suggestedMin: logarithmic ? least / 2 : least,
    suggestedMax: finite.reduce((most, value) => Math.max(most, value), finite[0]),
    ...(logarithmic && {
      afterBuildTicks: keepDecades,
      ticks: {
        callback: (value) => (value < 0.01 ? value.toExponential(0) : +value.toPrecision(3)),
      },
    }),
  };
}

function drawChart(section, chart) {
  const named = chart.categories.length > 0;
  const datasets = chart.series.map((series, index) => ({
    label: series.name,
    data: series.y
      .map((y, point) => (isUpperLimit(chart, series, point) ? null : y))
      .map((y, point) => (named ? y : { x: series.x[point], y })),
    borderColor: colour(index + 1),
    backgroundColor: colour(index + 1),
    borderWidth: chart.style === "bars" ? 0 : 1.5,
    showLine: chart.style === "line",
    pointRadius: chart.style === "line" && series.y.length > 40 ? 0 : 3,
    maxBarThickness: 48,
  }));
  let x = axis(chart.x, chart.x_limit === null ? [] : [chart.x_limit * 1.02]);
  // The lower ends of small counts would take up most of a logarithmic axis.
  const ends = ({ y, low, high }) => [...(chart.y.logarithmic ? y : low), ...high];
  let y = axis(chart.y, chart.series.flatMap(ends));
  if (named) x = { ...x, type: "category", offset: true };
  if (chart.style === "bars") x = { ...x, offset: named, grid: { offset: named } };
  if (chart.style === "bars" && chart.series.every(({ y }) => y.every(Number.isInteger))) {
    y.ticks ??= { precision: 0 };
  }
  if (chart.style === "timeline") {
    x = { ...x, type: "linear", stacked: true, offset: false };
    y = { type: "category", stacked: true, ticks: { autoSkip: false } };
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
    plugins: [{ id: "marks", afterDatasetsDraw: (plot) => drawMarks(plot, chart) }],
  });
}
