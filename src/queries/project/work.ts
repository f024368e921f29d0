import { text, type Text } from "../../core/text";
import { daysLeft, downtimeOf, hasFreeTime } from "../../domain/crafters/calendar";
import { money } from "../../domain/inventory/coin";
import { startPrice } from "../../domain/jobs/needs";
import type { Stop } from "../../domain/passing-days/stops";
import { MOST_CHECKS } from "../../domain/projects/advance";
import { costOfSupply, isDecision, needsFreeTime, usesDowntime } from "../../domain/projects/asks";
import { startNeedsOf } from "../../domain/projects/begin";
import { daysToAskFor } from "../../domain/projects/days-needed";
import { feesLeft, feesOfLabour } from "../../domain/projects/fees";
import { needsApproval } from "../../domain/projects/pending";
import { asksOf, daysAskedBy, memberAt, rollerName, tokenOf, worthOf } from "../../domain/projects/read";
import { rulesetOf } from "../../domain/settings/options";
import { redact } from "../../domain/users/redaction";
import { isStarted } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import type { Ask, RollAsk } from "../../rules/contract/ruleset";
import type { Button } from "../kit/buttons";
import { action, asking, primary, sending, type ViewedProject } from "./actions";

/** A crew of fifty hirelings gets a few buttons, and "until done" rolls the rest. */
const MOST_ASKS_SHOWN = 6;

function ownAsks({ env, user, lead, project }: ViewedProject): Ask[] {
  return asksOf(project).filter((ask) => env.world.owns(user.id, memberAt(lead, project, ask.who)));
}

function answerTo({ project }: ViewedProject, ask: Ask): { project: string; ask: string; who: number } {
  return { project: project.id, ask: tokenOf(project, ask), who: ask.who };
}

function rollLabel({ env, lead, project }: ViewedProject, ask: RollAsk): Text {
  const isShared = asksOf(project).length > 1 || ask.who > 0;
  if (isShared) return text("work.as", { name: rollerName(env, lead, project, ask.who) });
  return text(ask.rows && !ask.minutes ? "work.draw" : "work.once");
}

function askActions(viewed: ViewedProject, ask: Ask): Button[] {
  const { env, lead, project, redaction } = viewed;
  const work = (label: Text, icon: string, input: object = {}): Button =>
    action(redact(label, redaction), icon, project.name, sending("work", lead, { ...answerTo(viewed, ask), ...input }));
  switch (ask.kind) {
    case "roll":
      return [work(rollLabel(viewed, ask), ask.rows ? "shuffle" : "dice")];
    case "choice":
      return ask.options
        .filter(({ value }) => value !== ask.chosen)
        .map(({ value, label }) => {
          const option = work(label, "hand-pointer", { value });
          return value === ask.usual && !ask.chosen ? primary(option) : option;
        });
    case "labour": {
      const day = rulesetOf(project.job.ruleset).dayMinutes(project.job, project.settings);
      return ask.minutes > day ? [work(text("work.day"), "sun", { minutes: day })] : [];
    }
    case "supply": {
      const cost = money(env, costOfSupply(env, lead, project, ask.coins));
      if (redaction && cost.money) return [];
      const label = cost.money ? text("work.buyAndSupply", { cost }) : text("work.supply");
      return [primary(work(label, "boxes-stacked", { buyMissing: cost.money > 0, agreed: { pays: cost.money } }))];
    }
  }
}

/** A click would then only ask the GM for days. */
function lacksDowntime({ env, user, lead, project }: ViewedProject, ask: Ask): boolean {
  const isTimed = !user.isGM && isStarted(project) && needsFreeTime(project, ask) && usesDowntime(env, user, project);
  return isTimed && !hasFreeTime(env, lead);
}

function answers(viewed: ViewedProject): Button[] {
  const { env, user, lead, project } = viewed;
  const asks = ownAsks(viewed);
  const [first] = asks;
  const each = asks.slice(0, MOST_ASKS_SHOWN).flatMap((ask) => askActions(viewed, ask));
  if (first?.kind !== "roll" && first?.kind !== "labour") return each;
  const work = answerTo(viewed, first);
  if (lacksDowntime(viewed, first)) {
    const label = text("downtime.askFor", { count: daysToAskFor(env, lead, project) });
    return daysAskedBy(project)
      ? []
      : [primary(action(label, "calendar-plus", project.name, sending("work", lead, work)))];
  }
  if (first.kind === "roll" && !user.isGM && needsApproval(env, lead, project)) {
    const several = action("work.several", "layer-group", project.name, asking("rollSeveral", { lead, ...work }));
    return [...each.map(primary), several];
  }
  // With several to choose from, the executor picks the best roller at each check.
  const all = sending("work", lead, { ...work, checks: MOST_CHECKS });
  return [primary(action("work.all", "forward-fast", project.name, all)), ...each];
}

/** What the lead's player can do about a stop that is theirs to end. */
function unblocking({ env, lead, project }: ViewedProject, stop: Stop): Button[] {
  if (stop.code === "start" && project.phase === "proposed") {
    const agreed = startPrice(env, lead, startNeedsOf(env, lead, project));
    const label = agreed.pays ? text("work.payAndStart", { cost: { money: agreed.pays } }) : text("work.start");
    return [primary(action(label, "play", project.name, sending("proceed", lead, { project: project.id, agreed })))];
  }
  if (stop.fees === undefined || project.phase !== "active") return [];
  const cost = { money: worthOf(project, stop.fees - project.tally.paid - feesLeft(project)) };
  const agree = sending("agreeToFees", lead, { project: project.id, fees: stop.fees });
  return [action(text("work.agreeToFees", { cost }), "coins", project.name, agree)];
}

function usingFreeTime({ env, lead, project }: ViewedProject): Button[] {
  const downtime = downtimeOf(env);
  if (
    project.setAside ||
    !kindOfWork(project).usesCrew ||
    !downtime?.actors.includes(lead) ||
    !daysLeft(env, downtime, lead)
  )
    return [];
  return [action("downtime.runOwn", "calendar-check", project.name, sending("runOwn", lead, {}))];
}

/** A choice needs nothing, so it can always be made. */
function isBlocked(viewed: ViewedProject, stop: Stop | undefined): boolean {
  return stop?.code === "blocked" && !ownAsks(viewed).some(isDecision);
}

/** For a GM, who may let blocked work take its next step. */
function overruling(viewed: ViewedProject): Button[] {
  const [ask] = viewed.user.isGM ? ownAsks(viewed) : [];
  if (!ask) return [];
  const work = sending("work", viewed.lead, { ...answerTo(viewed, ask), overrule: true });
  return [action("work.overrule", "gavel", viewed.project.name, work)];
}

/** What the user can do now to move the project on. */
export function workActions(viewed: ViewedProject, stop: Stop | undefined): Button[] {
  const disabled = isBlocked(viewed, stop);
  const own = answers(viewed).map((answer) => (disabled ? { ...answer, disabled } : answer));
  if (!viewed.env.world.owns(viewed.user.id, viewed.lead)) return own;
  if (!stop) return [...own, ...usingFreeTime(viewed)];
  return [...(viewed.redaction ? [] : unblocking(viewed, stop)), ...own, ...(disabled ? overruling(viewed) : [])];
}

export function enterResultAction(viewed: ViewedProject): Button | undefined {
  const { user, lead, project, redaction } = viewed;
  const [ask] = ownAsks(viewed);
  if (ask?.kind !== "roll" || redaction || (kindOfWork(project).hidesOdds(project) && !user.isGM)) return undefined;
  return action("work.enter", "pen", project.name, asking("enterResult", { lead, ...answerTo(viewed, ask) }));
}

/** What the user is asked for next, and whom the other asks wait for. */
export function workNotes(viewed: ViewedProject): Text[] {
  const { env, lead, project, redaction } = viewed;
  const own = ownAsks(viewed);
  const others = asksOf(project).filter((ask) => !own.some(({ id }) => id === ask.id));
  const notes = own
    .slice(0, 1)
    .map(({ label }) => (redaction ? text("secret.figures") : text("work.next", { what: label })));
  const [first] = own;
  if (first?.kind === "labour" && project.phase === "active" && !redaction) {
    const cost = worthOf(project, feesOfLabour(project, first, first.minutes));
    if (cost) notes.push(text("work.fees", { cost: { money: cost } }));
  }
  const list = others.map(({ who }) => rollerName(env, lead, project, who));
  return list.length ? [...notes, text("work.waitsFor", { names: { list } })] : notes;
}
