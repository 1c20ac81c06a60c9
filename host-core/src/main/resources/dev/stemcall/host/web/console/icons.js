const SVG = "http://www.w3.org/2000/svg";
const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2z";

/** @type {Record<string, string>} Strokes on a grid of 16 by 16. */
const PATHS = {
  Overview: "M1.5 9h3l2-6 3 10 2-4h3",
  Errors: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  Players: "M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM3 14c0-5 10-5 10 0",
  Areas: "M2 4l4-1.5 4 1.5 4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5",
  Entities: "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6",
  Queues: `${RING}M8 5v3l2 1.5`,
  Accounts: "M2 3.5h12v9H2zM4.5 6.5h2v3h-2zM9 6.5h3M9 9.5h2",
  Bans: `${RING}M4 4l8 8`,
  Leaderboards: "M6 13.5V3h4v10.5M2 13.5V7h4M10 9h4v4.5H2",
  Storage: "M3 4c0-2.5 10-2.5 10 0S3 6.5 3 4v8c0 2.5 10 2.5 10 0V4M3 8c0 2.5 10 2.5 10 0",
  Scripts: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  Audit: "M3.5 2h9v12h-9zM6 5.5h4M6 8h4M6 10.5h2",
};

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
