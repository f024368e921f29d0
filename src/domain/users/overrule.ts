import { reasonFor, refuse, Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";

/** Refuses, unless the GM overrules. Gives what the card must then say. */
export function overruleOrRefuse({ sender }: Context, obstacles: Text[], overrule: boolean): Text[] {
  if (overrule && !sender.isGM) refuse("workshop.gmOnly");
  if (!obstacles.length || overrule) return obstacles.map((what) => text("workshop.overruled", { what }));
  throw new Refused(sender.isGM ? [...obstacles, reasonFor("may-overrule")] : obstacles);
}
