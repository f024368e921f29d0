import type { Value } from "../../core/text";
import type { Button } from "./buttons";

// What each shared partial draws. A string is shown as it is, and any other `Value` is put into words first.

export type Tone = "good" | "bad" | "accent";

export interface Head {
  img?: string;
  name: Value;
  line?: Value;
}

export interface Chart {
  /** Says in words what the picture shows. */
  description: Value;
  series: { points: string; dashed: boolean }[];
  top: Value;
  end: Value;
  legend?: Value;
}

/** A headline figure, which opens to say where it comes from. */
export interface Figure {
  id: string;
  label: Value;
  value: Value;
  note?: Value;
  tone?: Tone;
  lines: { text: Value; rule?: Value; heading?: boolean }[];
  chart?: Chart;
}

/** Something that a job takes, beside what there is of it. `icon` stands in for a missing picture. */
export interface Need {
  id: string;
  img?: string;
  icon?: string;
  name: Value;
  detail: Value;
  state?: "met" | "missing";
  note?: Value;
  buttons?: Button[];
}

export interface Progress {
  percent: number;
  label: Value;
}

export interface Chip {
  label: Value;
  icon?: string;
  tone?: Tone;
}

export interface Row {
  id: string;
  img?: string;
  name: Value;
  detail?: Value;
  /** Lines that are folded away under it. */
  fold?: Value[];
  chips?: Chip[];
  progress?: Progress;
  status?: Value;
  tone?: Tone;
  /** It heads the rows below it, and its picture is a portrait. */
  heading?: boolean;
  /** Makes the row itself a button. `pressed` marks the row as the chosen one. */
  open?: Button;
  buttons?: Button[];
  more?: Button[];
}

export interface Notice {
  id?: string;
  who?: Value;
  line: Value;
  tone?: Tone;
  buttons?: Button[];
}

/** An empty list says what to do next. */
export interface Empty {
  icon?: string;
  line: Value;
  buttons?: Button[];
}

type Point = [x: number, y: number];

/** Scales lines, which all start from 0, into the chart's box of 200 by 60. A second line is dashed. */
export function scaled(lines: Point[][], maxY = Math.max(...lines.flat().map(([, y]) => y))): Chart["series"] {
  const maxX = Math.max(...lines.flat().map(([x]) => x));
  const place = ([x, y]: Point): string =>
    `${((200 * x) / (maxX || 1)).toFixed(1)},${(59 - (58 * y) / (maxY || 1)).toFixed(1)}`;
  return lines.map((line, index) => ({ points: line.map(place).join(" "), dashed: index > 0 }));
}
