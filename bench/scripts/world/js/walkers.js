/** @typedef {{x: number, y: number, dx: number, dy: number}} Walker */

/**
 * Scatters walkers over a square, the same way each time. Each goes a quarter of a unit in a tick.
 * @type {(count: number, side: number) => Walker[]}
 */
export function scatter(count, side) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  return Array.from({ length: count }, () => {
    const [x, y, angle] = [random() * side, random() * side, random() * 2 * Math.PI];
    return { x, y, dx: Math.cos(angle) / 4, dy: Math.sin(angle) / 4 };
  });
}
