import { text, type Text, type Value } from "../../core/text";
import { isBookkeeping } from "../../domain/cards/bookkeeping";
import type { Env } from "../../model/ports/env";
import type { Card, CardRoll, Tone } from "../../model/records/card";
import { present } from "../kit/buttons";

// What a card says by itself, whatever has happened since.

/** An icon for each tone, so that colour never says it alone. */
const TONES = {
  great: { icon: "star", tone: "good" },
  good: { icon: "check", tone: "good" },
  bad: { icon: "xmark", tone: "bad" },
  awful: { icon: "skull", tone: "bad" },
} as const;

/** Stands for the name while a title is put into words. */
const NAME_MARK = "\uFFFC";

export interface Heading {
  img?: string;
  before?: string;
  name: Value;
  after?: string;
  /** The UUID that the name opens. */
  link?: string;
  line?: Value;
}

export interface Verdict {
  label: Text;
  icon?: string;
  tone: "good" | "bad";
}

export interface RollRow {
  total: Value;
  verdict: Verdict;
  needed?: Text;
  check: Text;
  /** The dice, and the margin. */
  workings: Value;
}

export interface Face {
  heading: Heading;
  /** A reward's quality, or how a gear check went. */
  verdict?: Verdict;
  /** The latest roll, shown large. */
  roll?: RollRow;
  lines: Text[];
  /** What stands over the fold, and what lies in it. */
  facts: Value[];
  rolls: RollRow[];
  bookkeeping: Text[];
}

/** On a card with a picture, the title is split around its name, wherever the language puts that. */
function headingOf({ world }: Env, { title, img }: Card): Heading {
  const name = title.values?.name;
  if (img === undefined || name === undefined) return { img, name: title };
  const marked = world.say(text(title.key, { ...title.values, name: NAME_MARK }));
  const [before = "", after] = marked.split(NAME_MARK);
  if (after === undefined) return { img, name: title };
  return { img, before: before.replace(/[\s:]+$/, ""), name, after: after.trim() };
}

function verdictOf(label: Text, tone: Tone): Verdict {
  return { label, ...TONES[tone] };
}

function neededOf({ total, against, passes }: CardRoll): Text | undefined {
  if (total === null || against === null) return undefined;
  return text(passes ? `card.needed.${passes}` : "card.against", { against });
}

function diceOf({ formula, total, dice }: CardRoll): Value {
  if (total === null) return text("card.entered");
  return dice.length ? `${formula}: ${dice.join(" · ")}` : text("card.enteredTotal");
}

function rollRow(roll: CardRoll): RollRow {
  const { label, total, margin, outcome, tone } = roll;
  const workings = present<Value>(diceOf(roll), margin !== null && text("card.margin", { margin: { signed: margin } }));
  return {
    total: total ?? "",
    verdict: verdictOf(outcome, tone),
    needed: neededOf(roll),
    check: label,
    workings: { list: workings },
  };
}

/** A gear check: how it went beside the item, and its roll over the fold. */
function asVerdict(face: Face, { item }: Card): Face {
  const [roll] = face.rolls;
  const ruled = item ? verdictOf(text("wear.failed"), "bad") : verdictOf(text("wear.passed"), "good");
  return {
    ...face,
    heading: { img: face.heading.img, name: face.heading.name },
    verdict: roll?.verdict ?? ruled,
    facts: roll?.needed ? [text("card.rolled", { total: roll.total, needed: roll.needed })] : [],
  };
}

export function cardFace(env: Env, card: Card): Face {
  const { layout, quality, lines, facts = [] } = card;
  const face: Face = {
    heading: headingOf(env, card),
    lines: lines.filter((line) => !isBookkeeping(line)),
    facts,
    rolls: card.rolls.map(rollRow),
    bookkeeping: lines.filter(isBookkeeping),
  };
  if (layout === "verdict") return asVerdict(face, card);
  if (layout === "reward") {
    // A cross would say that the work had failed.
    const icon = quality?.tone === "great" ? "star" : undefined;
    return { ...face, verdict: quality && { ...verdictOf(quality.label, quality.tone), icon } };
  }
  const decisive = card.rolls.findIndex((one) => one.decisive);
  const roll = face.rolls[decisive] ?? face.rolls.findLast((_, index) => !card.rolls[index]?.minor);
  return { ...face, roll, heading: { ...face.heading, line: roll?.check } };
}
