// Turns each node's running totals into the whole cluster's rates.

const STEP_MS = 2000;
const MIN_STEPS = 30;
const MAX_STEPS = 150;

/** @typedef {Record<"millis" | "players" | "calls" | "bytesIn" | "bytesOut" | "scriptMillis" | "commits" | "commitMicros", number>} Sample */
/** @typedef {{ name: string, count: number, amount: number, recentCount: number, recentAmount: number, windowMillis: number }} Cost */

/**
 * The last one to five minutes. Nodes sample at different moments, so each moment takes the interval of each node that covers it.
 * @param {Sample[][]} histories one for each node
 */
export function timeline(histories) {
  const end = Math.max(0, ...histories.map((samples) => samples.at(-1)?.millis ?? 0));
  const length = Math.min(MAX_STEPS, Math.max(MIN_STEPS, ...histories.map((samples) => samples.length - 2)));
  const times = Array.from({ length }, (_, i) => end - (length - 1 - i) * STEP_MS);
  const intervals = times.map((time) =>
    histories.flatMap((samples) => {
      const index = samples.findIndex(({ millis }) => millis >= time);
      const last = index < 0 ? samples.length - 1 : index;
      return last > 0 ? [{ from: samples[last - 1], to: samples[last] }] : [];
    }),
  );
  /** @param {(from: Sample, to: Sample) => number} measure */
  const sum = (measure) =>
    intervals.map((nodes) =>
      nodes.length > 0 ? nodes.reduce((total, { from, to }) => total + measure(from, to), 0) : null,
    );
  return {
    seconds: times.map((time) => time / 1000),
    level: (/** @type {keyof Sample} */ name) => sum((_, to) => to[name]),
    rate: (/** @type {keyof Sample} */ name) =>
      sum((from, to) => ((to[name] - from[name]) * 1000) / Math.max(1, to.millis - from.millis)),
  };
}

/**
 * All nodes' costs by name, those that are highest now first.
 * @param {Cost[]} costs
 */
export function costliest(costs) {
  return Array.from(
    Map.groupBy(costs, ({ name }) => name),
    ([name, each]) => {
      const total = (/** @type {(cost: Cost) => number} */ measure) =>
        each.reduce((sum, cost) => sum + measure(cost), 0);
      return {
        name,
        amount: total(({ amount }) => amount),
        countRate: total((cost) => (cost.recentCount * 1000) / cost.windowMillis),
        amountRate: total((cost) => (cost.recentAmount * 1000) / cost.windowMillis),
      };
    },
  ).sort((a, b) => b.amountRate - a.amountRate || b.amount - a.amount || b.countRate - a.countRate);
}
