import { text, type Text } from "../../core/text";

/** Worst first. */
export const QUALITIES = ["improvised", "poor", "normal", "fine", "excellent", "masterwork"] as const;

export type Quality = (typeof QUALITIES)[number];

export function qualityName(quality: Quality): Text {
  return text(`ashen-age.quality.${quality}`);
}

export function levelOf(quality: Quality): number {
  return QUALITIES.indexOf(quality);
}

export function raised(quality: Quality): Quality {
  return QUALITIES[levelOf(quality) + 1] ?? quality;
}
