/** What the console uses of uPlot. The host serves the library from its jar. */
export default class Plot {
  constructor(options: object, data: (number | null)[][], parent: HTMLElement);
  setData(data: (number | null)[][]): void;
  setSize(size: { width: number; height: number }): void;
  destroy(): void;
  readonly data: (number | null)[][];
  readonly cursor: { idx?: number | null };
}
