export interface Chart {
  /** Says in words what the picture shows. */
  description: string;
  series: { points: string; dashed: boolean }[];
  top: string;
  end: string;
  legend?: string;
}

type Point = [x: number, y: number];

/** Scales lines, which all start from 0, into the chart partial's box of 200 by 60. A second line is dashed. */
export function scaled(lines: Point[][], maxY = Math.max(...lines.flat().map(([, y]) => y))): Chart["series"] {
  const maxX = Math.max(...lines.flat().map(([x]) => x));
  const place = ([x, y]: Point): string =>
    `${((200 * x) / (maxX || 1)).toFixed(1)},${(59 - (58 * y) / (maxY || 1)).toFixed(1)}`;
  return lines.map((line, index) => ({ points: line.map(place).join(" "), dashed: index > 0 }));
}
