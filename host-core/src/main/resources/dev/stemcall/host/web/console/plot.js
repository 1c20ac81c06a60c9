import { element } from "../stemcall-ui/dom.js";
import Plot from "./uplot.js";
import { card } from "./widgets.js";

const HEIGHT = 130;
const COLORS = ["#5fd4a0", "#7db7ff"];
const AXIS = {
  stroke: "#8f9dae",
  font: "11px system-ui",
  grid: { stroke: "#222b36", width: 1 },
  ticks: { show: false },
};

/**
 * A card with a plot over time. Its legend has the latest values, or those under the pointer.
 * @param {string} title
 * @param {string[]} names of the lines
 * @param {(value: number) => string} format
 * @param {AbortSignal} signal ends it
 */
export function plotCard(title, names, format, signal) {
  const legend = names.map(() => element("span"));
  const frame = element("div", { className: "plot" });
  /** @param {Plot} plot */
  const showLegend = ({ data, cursor }) =>
    legend.forEach((item, i) => {
      const value = cursor.idx == null ? data[i + 1]?.findLast((each) => each !== null) : data[i + 1][cursor.idx];
      item.textContent = `${names[i]} ${value == null ? "–" : format(value)}`.trim();
    });
  /** @type {(label: (value: number) => string) => (plot: Plot, values: number[]) => string[]} */
  const labels = (label) => (_, values) => values.map(label);
  const options = {
    width: 300,
    height: HEIGHT,
    padding: [8, 14, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, sync: { key: "overview" } },
    hooks: { setCursor: [showLegend], setData: [showLegend] },
    scales: { y: { range: (/** @type {number[]} */ ...[, , most]) => [0, most > 0 ? most * 1.15 : 1] } },
    series: [
      {},
      ...names.map((_, i) => ({ stroke: COLORS[i], fill: `${COLORS[i]}1f`, width: 1.5, points: { show: false } })),
    ],
    axes: [
      {
        ...AXIS,
        size: 24,
        incrs: [60, 120],
        values: labels((seconds) => new Date(seconds * 1000).toTimeString().slice(0, 5)),
      },
      { ...AXIS, size: 62, space: 28, values: labels(format) },
    ],
  };
  const plot = new Plot(options, [[], ...names.map(() => [])], frame);
  const resizing = new ResizeObserver(() => plot.setSize({ width: frame.clientWidth, height: HEIGHT }));
  resizing.observe(frame);
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    plot.destroy();
  });
  return { node: card(title, element("div", { className: "legend" }, ...legend), frame), plot };
}
