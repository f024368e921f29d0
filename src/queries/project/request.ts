import { same } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import { faceOf } from "../../domain/items/marks";
import { plainFacts } from "../../domain/items/worth";
import { partyOf } from "../../domain/passing-days/party";
import { goodsOf } from "../../domain/projects/goods";
import { proposalOf } from "../../domain/projects/pending";
import { daysAskedBy, quoteOf, rollerName, storedProject, waitsForGM } from "../../domain/projects/read";
import { cardRoll, playersRoll } from "../../domain/projects/report";
import { shownValue } from "../../domain/settings/job-fields";
import { optionsOf, rulesetOf } from "../../domain/settings/options";
import { actorOf, type Env } from "../../model/ports/env";
import type { CardRoll } from "../../model/records/card";
import type { AwaitingProject, Project } from "../../model/records/project";
import { present, type Button } from "../kit/buttons";
import type { Tone } from "../kit/widgets";
import { action, asking, primary, sending, type Shown, type ViewedProject } from "./actions";

interface WaitingRoll extends Pick<CardRoll, "label" | "outcome"> {
  total: string;
  detail: Value;
  tone: Tone;
}

/** What waits for the GM. It is drawn from the project itself, and never from a card. */
export interface RequestView {
  heading: Text;
  rolls: WaitingRoll[];
  lines: Text[];
  /** Only a GM has any. */
  buttons: Button[];
}

type Details = Pick<RequestView, "rolls" | "lines">;

const UNTOLD: Details = { rolls: [], lines: [] };

export function shownAs(env: Env, lead: string, { id }: Project): Shown {
  return { lead, project: id, seen: storedProject(actorOf(env, lead), id) };
}

function waitingRoll({ label, outcome, formula, total, dice, against, margin, tone }: CardRoll): WaitingRoll {
  const rolled = dice.length ? `${formula}: ${dice.join(" · ")}` : text("card.enteredTotal");
  const list = present<Value>(
    total === null ? text("card.entered") : rolled,
    total !== null && against !== null && text("card.against", { against }),
    margin !== null && text("card.margin", { margin: { signed: margin } }),
  );
  const isGood = tone === "great" || tone === "good";
  return { label, outcome, total: String(total ?? ""), detail: { list }, tone: isGood ? "good" : "bad" };
}

function checkDetails({ env, user, lead }: ViewedProject, project: AwaitingProject): Details {
  if (!user.isGM && project.pending.viewers?.includes(user.id) === false) return UNTOLD;
  const { checks, effects, after } = proposalOf(project);
  const before = rulesetOf(project.job.ruleset).progress(project.state, project.job, project.settings).label;
  const rolls = checks.flatMap(({ ask, result }) => {
    const roll = cardRoll(ask, rollerName(env, lead, project, result.who), result);
    const shown = user.isGM ? roll : playersRoll(project, roll);
    return shown ? waitingRoll(shown) : [];
  });
  const lines = [
    ...(checks[0]?.ask.notes ?? []),
    ...(checks.length > 1 ? effects.slice(-1) : effects),
    text("approval.effect", { before, after: after.label }),
  ];
  return { rolls, lines };
}

/** The project's name is the player's own, and need not be the product's. */
function productLines({ env, lead, project }: ViewedProject): Text[] {
  const { product, recipe, enchanting } = goodsOf(actorOf(env, lead), project.id);
  return product.slice(0, 1).map((source) => {
    const item = env.world.prepare(source);
    const count = quoteOf(project).quantity * recipe.yield;
    const price = { money: plainFacts(env, item)?.price ?? 0 };
    if (enchanting?.onto)
      return text("approval.enchants", { enchantment: enchanting.name, name: enchanting.onto.name, price });
    return text("approval.makes", { count, name: faceOf(env, item).name, price });
  });
}

/** A project with no item is whatever its ratings say, so they are all shown. */
function ratingLines({ job }: Project): Text[] {
  const ruleset = rulesetOf(job.ruleset);
  if (ruleset.needsItem || ruleset.ofPlace) return [];
  const list = ruleset
    .fields(job)
    .filter(({ name, from }) => from !== "choice" && job[name] !== null && !same(job[name], []))
    .map((field) => text("approval.rating", { field: field.label, value: shownValue(field, job[field.name]) }));
  return list.length ? [text("plain", { text: { list } })] : [];
}

function daysLines({ env, lead, project }: ViewedProject): Text[] {
  return [text("downtime.asksFor", { name: actorOf(env, lead).name, count: daysAskedBy(project) ?? 0 })];
}

function detailsOf(viewed: ViewedProject): Details {
  const { user, project, redaction } = viewed;
  if (redaction) return UNTOLD;
  if (project.phase === "awaiting-approval") return checkDetails(viewed, project);
  if (project.phase === "active")
    return { rolls: [], lines: project.requests.length ? project.requests : daysLines(viewed) };
  const product = user.isGM ? productLines(viewed) : [];
  return { rolls: [], lines: [...project.requests, ...product, ...ratingLines(project), ...quoteOf(project).warnings] };
}

function answers(viewed: ViewedProject): Button[] {
  const { env, lead, project } = viewed;
  const shown = shownAs(env, lead, project);
  const approval = { project: project.id, seen: shown.seen };
  const approve = sending("approve", lead, approval);
  const reject = action("approval.reject", "xmark", project.name, asking("rejectRequest", shown));
  const days = !project.requests.length && daysAskedBy(project);
  if (days) {
    const actors = [...new Set([...partyOf(env), lead])];
    const pass = sending("passDays", null, { days, actors, clock: optionsOf(env).moveClock });
    return [
      primary(action(text("downtime.passForParty", { count: days }), "forward", project.name, pass)),
      action(text("downtime.give", { count: days }), "calendar-plus", project.name, approve),
      reject,
    ];
  }
  const actions = [
    primary(action("approval.approve", "check", project.name, approve)),
    action("approval.change", "pen", project.name, asking("changeRequest", shown)),
    reject,
  ];
  if (project.phase !== "proposed" || !project.allowable) return actions;
  const always = sending("approve", lead, { ...approval, always: true });
  return [...actions, action("approval.always", "check-double", project.name, always)];
}

export function requestOf(viewed: ViewedProject): RequestView | undefined {
  if (!waitsForGM(viewed.project)) return undefined;
  const isGMHere = viewed.env.world.users().some(({ isGM, active }) => isGM && active);
  const heading = text(isGMHere ? "approval.waits" : "approval.waitsAway");
  return { heading, ...detailsOf(viewed), buttons: viewed.user.isGM ? answers(viewed) : [] };
}
