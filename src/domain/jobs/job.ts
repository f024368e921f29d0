import type { Values } from "../../core/json";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Goods } from "../../model/records/goods";
import type { ActivityPlan } from "../../rules/contract/activity";
import type { Recipe } from "../../rules/contract/recipe";
import type { FindRow, Job, Ruleset, Subject, Task, Worker } from "../../rules/contract/ruleset";
import { standingOf, talentsOf } from "../crafters/crafter";
import { listIn, skillsField, skillsNamed, withTargets } from "../settings/job-fields";
import { workerFacts } from "./facts";

/** All that a job is worked out from. */
export interface JobContext {
  task: Task;
  coin: number;
  settings: Values;
  /** What the game system picks a skill for. */
  item?: ItemData;
  subject: Subject | null;
  condition?: Values | null;
  recipe?: Goods["recipe"];
  finds?: FindRow[];
  activity?: ActivityPlan;
  crew: { uuid: string; role: string }[];
  given: Values;
}

function recipeToShow(recipe: JobContext["recipe"]): Recipe | undefined {
  if (!recipe?.fromBlueprint) return undefined;
  const { ingredients, tools, outputs = [] } = recipe;
  return { ingredients, tools, yield: recipe.yield, outputs };
}

export function jobOf(env: Env, ruleset: Ruleset, lead: string, jobContext: JobContext): Job {
  const { task, coin, settings, item, subject, condition, given } = jobContext;
  const skills = skillsNamed(ruleset, given);
  const crew = [{ uuid: lead, role: "lead" }, ...jobContext.crew].map(({ uuid, role }): Worker => {
    const actor = actorOf(env, uuid);
    return {
      name: actor.name,
      role,
      talents: talentsOf(env, actor, item, skills),
      ...standingOf(env, actor, ruleset),
      ...workerFacts(env, ruleset, actor, item, subject?.facts),
    };
  });
  const recipe = recipeToShow(jobContext.recipe);
  const situation = {
    task,
    coin,
    crew,
    recipe,
    finds: jobContext.finds,
    activity: jobContext.activity,
    subject: subject ?? undefined,
    condition: condition ?? undefined,
  };
  const jobWith = (values: Values): Job => ruleset.jobFor({ ...situation, given: values }, settings);
  const ownTarget = (index: number): number => Number(listIn(jobWith({}), skillsField(ruleset))[index]?.target);
  return jobWith(withTargets(ruleset, given, ownTarget));
}
