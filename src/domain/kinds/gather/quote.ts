import * as v from "valibot";
import { Flag, Short } from "../../../core/schemas";
import { text, type Text } from "../../../core/text";
import { actorOf, mustBeItself, type Env } from "../../../model/ports/env";
import type { UserData } from "../../../model/ports/world";
import { Until } from "../../../model/records/gathering";
import type { Goods } from "../../../model/records/goods";
import { Crew } from "../../../model/records/job-input";
import type { FindRow } from "../../../rules/contract/ruleset";
import { placeRuleset } from "../../../rules/registry";
import { allotRecipe, lacking, renamedRequest, type Allotment } from "../../blueprints/allotment";
import { inventoryOf } from "../../blueprints/inventory";
import { hasFreeTime } from "../../crafters/calendar";
import { coinOf } from "../../inventory/coin";
import { cannotWork } from "../../inventory/stash";
import { holdersOf } from "../../inventory/supply";
import type { JobContext } from "../../jobs/job";
import { loadIngredients } from "../../jobs/load";
import { inCombat } from "../../jobs/needs";
import { quoteJob, type QuotedJob } from "../../jobs/quote";
import { crewRequests } from "../../jobs/requests";
import { countOfFind, drawablesOf, findName, heldOf, isRevealed, knownFinds, type Drawable } from "../../places/finds";
import { isAtHand, knownSource, sourceObstacles, type Located } from "../../places/sources";
import { nextUse, usesLeft } from "../../places/uses";
import { approvalOf, settingsOf } from "../../settings/options";
import { mustKnowOf } from "../../users/known-actors";
import { secret, type Viewer } from "../../users/secret";

/** What someone asks to gather. */
export const GatherInput = v.object({
  /** The id of a place's source, or the UUID of a creature. */
  source: Short,
  until: v.optional(Until, { kind: "attempts", count: 1 }),
  crew: v.optional(Crew, []),
  toStash: Flag,
  overrule: Flag,
});
export type GatherInput = v.InferOutput<typeof GatherInput>;

/** A gathering trip, worked out. The Gather tab and the command see the same one. */
export interface GatherQuote {
  located: Located;
  rows: Drawable[];
  quotedJob: QuotedJob;
  recipe: Goods["recipe"];
  /** Why it cannot start, whoever asks. */
  problems: Text[];
  /** The GM may overrule these. */
  obstacles: Text[];
  requests: Text[];
  /** The tool, beside what there is of it. */
  tools: Allotment[];
  /** Nothing else would limit it, so it takes the GM's leave. */
  needsLeave: boolean;
}

function rowOf(env: Env, located: Located, row: Drawable): FindRow {
  // The GM is whispered what a hazard is, and needs no second card for it.
  const name = row.find.kind === "hazard" ? text("gather.hazard") : findName(env, row);
  const label = isRevealed(env, located, row.id)
    ? text("plain", { text: name })
    : secret(name, [], text("secret.something"));
  return { label, weight: row.weight, count: countOfFind(row.find), ...(row.find.dc && { dc: row.find.dc }) };
}

export function mostAttempts(): number {
  return (
    placeRuleset("gathering")
      .fields()
      .find(({ from }) => from === "choice")?.max ?? 1
  );
}

export function quoteAttempts(
  env: Env,
  lead: string,
  located: Located,
  attempts: number,
  crew: GatherInput["crew"] = [],
): QuotedJob {
  const ruleset = placeRuleset("gathering");
  const { minutes, skill, dc, mode } = located.source;
  const jobContext: JobContext = {
    task: "gather",
    coin: coinOf(env),
    settings: settingsOf(env, ruleset),
    subject: null,
    finds: drawablesOf(env, located.source).map((row) => rowOf(env, located, row)),
    crew,
    given: { attempts, minutes, skill, dc, every: mode === "every" },
  };
  return quoteJob(env, ruleset, lead, jobContext, false);
}

/** Attempts that are counted out need their uses now. A queue can wait for them to come back. */
function useObstacles(env: Env, located: Located, until: Until): Text[] {
  const { source } = located;
  const canWait = until.kind !== "attempts" && isAtHand(env, located) && nextUse(env, source) !== undefined;
  const obstacles = canWait ? [] : sourceObstacles(env, located);
  const left = usesLeft(env, source);
  const isShort = !obstacles.length && until.kind === "attempts" && until.count > left;
  return isShort ? [text("gather.tooFewUses", { name: source.name, count: left })] : obstacles;
}

function goalProblems(env: Env, user: Viewer, lead: string, located: Located, until: Until): Text[] {
  const { minutes, uses } = located.source;
  if (until.kind !== "attempts" && !minutes && uses === null) return [text("gather.endless")];
  if (until.kind !== "enough") return [];
  const row = knownFinds(env, user, located).find(({ id }) => id === until.find);
  if (!row || !("count" in row.find)) return [text("gather.noSuchFind")];
  return heldOf(env, lead, row) >= until.count ? [text("gather.hasEnough", { name: actorOf(env, lead).name })] : [];
}

export async function quoteGathering(env: Env, user: UserData, lead: string, input: GatherInput): Promise<GatherQuote> {
  const { until, crew } = input;
  mustBeItself(env, lead);
  for (const { uuid } of crew) mustKnowOf(env, user, uuid);
  const located = knownSource(env, user, input.source);
  const { tool, uses, minutes, name } = located.source;
  const recipe = { ingredients: [], tools: tool ? [{ count: 1, any: [tool] }] : [], yield: 1 };
  await loadIngredients(env, lead, recipe);

  const quotedJob = quoteAttempts(env, lead, located, until.kind === "attempts" ? until.count : mostAttempts(), crew);
  const { ruleset, quote } = quotedJob;
  const tools = tool ? allotRecipe(inventoryOf(env, holdersOf(env, lead, true)), recipe, 1) : [];
  const needsLeave = until.kind === "attempts" && uses === null && !(minutes && hasFreeTime(env, lead));
  const requests = [
    ...(approvalOf(env, ruleset) === "never" ? [] : [text("request.always", { ruleset: ruleset.name })]),
    ...(needsLeave ? [text("request.gathering", { name, lead: actorOf(env, lead).name })] : []),
    ...tools.flatMap(({ renamed }) => renamed).map((item) => renamedRequest(env, item)),
    ...crewRequests(env, lead, quotedJob),
  ];
  return {
    located,
    rows: drawablesOf(env, located.source),
    quotedJob,
    recipe,
    problems: [...(quote.ok ? [] : quote.reasons), ...goalProblems(env, user, lead, located, until)],
    obstacles: [
      ...cannotWork(env, lead),
      ...inCombat(env, [lead]),
      ...useObstacles(env, located, until),
      ...lacking(env, tools),
    ],
    requests: user.isGM ? [] : requests,
    tools,
    needsLeave,
  };
}
