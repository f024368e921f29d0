import * as v from "valibot";
import { cached } from "../core/cache";
import { recordKind, unchanged } from "../core/records";
import { AnyJson, Count, Id, Words } from "../core/schemas";
import { inherited } from "../core/uuids";
import { fromFlatJson, pack, toFlatJson, unpack } from "./packing";
import { readSection, type Entries } from "./sections";
import type { Reader } from "./store";
import { Changes, WORLD } from "./transaction";

// How the history is stored. Steps lie in a ring of slots, so a new one is one small write that also drops an old one.
// Each is packed against those before it in its group, and a group is lost when its first slot is written over.

/** How many steps each actor keeps, and how many the world keeps of those that reach past one actor. */
export const HISTORY_KEPT = 20;
const WORLD_HISTORY_KEPT = 40;
const GROUP = 10;

const Label = v.object({ id: Id, home: v.string(), seq: Count, undoneBy: v.optional(v.string()) });

const Content = v.object({
  at: v.number(),
  sender: v.string(),
  summary: Words,
  details: v.optional(AnyJson),
  /** Null on an actor when the step reached further: its changes are then in the world's history. */
  changes: v.nullable(Changes),
});

/** `after` is the step before it in its group. */
const PackedStep = v.object({ ...Label.entries, after: v.optional(Id), packed: v.string() });
/** Format 1 stored each step as it is, under its id. */
const PlainStep = v.object({ ...Label.entries, ...Content.entries });
const StoredStep = v.union([PackedStep, PlainStep]);
const storedStep = recordKind(StoredStep, unchanged);
const readStep = cached(400, storedStep.read);

type Content = v.InferOutput<typeof Content>;
type StoredStep = v.InferOutput<typeof StoredStep>;
export type Step = v.InferOutput<typeof PlainStep>;

interface Slot {
  key: string;
  stored: StoredStep;
  step: Step;
  /** The JSON of its group, up to and with this step. */
  group: string[];
}

const UNPACKED_KEPT = 400;
const unpacked = new Map<string, { json: string; content?: Content }>();

function contentOf(id: string, packed: string, earlier: string[]): { json: string; content?: Content } {
  const key = `${id} ${packed}`;
  const known = unpacked.get(key);
  if (known) return known;
  const json = unpack(packed, earlier.join(""));
  const checked = v.safeParse(Content, fromFlatJson(json));
  const reading = { json, content: checked.success ? checked.output : undefined };
  if (unpacked.size >= UNPACKED_KEPT) unpacked.clear();
  unpacked.set(key, reading);
  return reading;
}

function opened(key: string, stored: StoredStep, previous: Slot | undefined): Slot | undefined {
  if (!("packed" in stored)) return stored.id === key ? { key, stored, step: stored, group: [] } : undefined;
  const { packed, after, ...label } = stored;
  if (after && after !== previous?.step.id) return undefined;
  const earlier = after && previous ? previous.group : [];
  const { json, content } = contentOf(label.id, packed, earlier);
  return content && { key, stored, step: { ...content, ...label }, group: [...earlier, json] };
}

/** Newest first. */
function slotsOf(reader: Reader, site: string): Slot[] {
  const found = readSection(reader, site, "history").flatMap(([key, raw]) => {
    const stored = readStep(raw).value;
    return stored && !inherited(site, stored.home) ? { key, stored } : [];
  });
  const slots: Slot[] = [];
  for (const { key, stored } of found.sort((a, b) => a.stored.seq - b.stored.seq)) {
    const slot = opened(key, stored, slots.at(-1));
    if (slot) slots.push(slot);
  }
  return slots.reverse();
}

function keptAt(site: string): number {
  return site === WORLD ? WORLD_HISTORY_KEPT : HISTORY_KEPT;
}

/** Newest first. Steps are shared between readings, so they are copied before they are changed. */
export function historyOf(reader: Reader, site: string): Step[] {
  return slotsOf(reader, site)
    .slice(0, keptAt(site))
    .map(({ step }) => step);
}

export function latestStep(reader: Reader, actor: string): Step | undefined {
  return historyOf(reader, actor).find((step) => !step.undoneBy);
}

/** The entries that add a step to a site's history, unless it is there. */
export function withStep(reader: Reader, site: string, { id, home, ...content }: Omit<Step, "seq">): Entries {
  const slots = slotsOf(reader, site);
  if (slots.some(({ step }) => step.id === id)) return {};
  const [previous] = slots;
  const seq = (previous?.step.seq ?? 0) + 1;
  const position = (seq - 1) % (keptAt(site) + GROUP);
  const earlier = previous && position % GROUP ? previous.group : [];
  const after = earlier.length ? previous?.step.id : undefined;
  const packed = pack(toFlatJson(content), earlier.join(""));
  return {
    ...withoutPlainSteps(slots, keptAt(site)),
    [`history.${position}`]: storedStep.json({ id, home, seq, after, packed }),
  };
}

/** The steps of format 1 go all at once, when the last of them is too old. */
function withoutPlainSteps(slots: Slot[], kept: number): Entries {
  const isPlain = ({ stored }: Slot): boolean => !("packed" in stored);
  if (slots.slice(0, kept - 1).some(isPlain)) return {};
  return Object.fromEntries(slots.filter(isPlain).map(({ key }) => [`history.${key}`, null]));
}

export function withStepUndone(reader: Reader, site: string, id: string, undoneBy: string): Entries {
  const slot = slotsOf(reader, site).find(({ step }) => step.id === id);
  return slot ? { [`history.${slot.key}`]: storedStep.json({ ...slot.stored, undoneBy }) } : {};
}
