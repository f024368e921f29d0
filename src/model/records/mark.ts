import * as v from "valibot";
import { recordKind, type Migration } from "../../core/records";
import { Amount, AnyJson, Id, Words } from "../../core/schemas";

/** Fields that the module changed, and that are put back together or not at all. */
const Alteration = v.array(v.object({ path: v.string(), was: AnyJson, now: AnyJson }));
export type Alteration = v.InferOutput<typeof Alteration>;

/** What the module remembers of an item, or of an actor that was worked on, whatever the ruleset. */
export const Mark = v.object({
  /** The UUID of the entry that it was made from. */
  source: v.optional(v.string()),
  maker: v.optional(v.string()),
  /** The materials that went into one unit, in the main currency. Salvage never gives more. */
  spent: v.optional(Amount),
  /** Its condition in a word or two, which is shown after its name. */
  label: v.optional(v.string()),
  /** What was changed to show its condition. */
  altered: v.optional(v.array(Alteration)),
  /** The bonuses of its quality that are among those changes. */
  bonuses: v.optional(v.string()),
  /** From format 1: what was added to the stored name, and the plain price that the stored one replaced. */
  overwritten: v.optional(v.object({ suffix: v.optional(v.string()), price: v.optional(Amount) })),
  /** The stack that it split from. */
  stack: v.optional(Id),
  /** Whose it was when the module unequipped it, and the fields as they were. */
  takenOff: v.optional(v.object({ from: v.string(), fields: v.array(v.tuple([v.string(), AnyJson])) })),
  tags: v.optional(v.array(v.string())),
  /** Which of a ruleset's examples it is. */
  starter: v.optional(v.string()),
  story: v.optional(v.array(Words)),
});
export type Mark = v.InferOutput<typeof Mark>;

/** Version 1 wrote a condition over an item's own name and price. The mark says so until the item has been upgraded. */
const noteOverwritten: Migration = ({ suffix, price, ...mark }) =>
  suffix === undefined && price === undefined ? mark : { ...mark, overwritten: { suffix, price } };

export const markRecord = recordKind(Mark, noteOverwritten);
