import { text, type Value } from "../../core/text";
import { partyOf } from "../../domain/passing-days/party";
import { waitsForGM } from "../../domain/projects/read";
import type { Reader } from "../../ledger/store";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { allProjects } from "../../model/records/project-list";
import { worldFaults } from "../faults";
import { present, type Button } from "../kit/buttons";
import type { Typed } from "../kit/form";
import type { Empty, Notice } from "../kit/widgets";
import { debtsFor, owedCheckNotices, rollAllButtons } from "../owed-checks";
import { asking } from "../project/actions";
import { interruptedSteps, loans, strandedProjects } from "../project/notices";
import { shownAs } from "../project/request";
import { salvageNotices } from "../salvage";
import { craftersOf, linesOf, type BoardLine, type Folds } from "./crafters";
import { clockNotices, passingOf, timeControls, type TimeControls } from "./time";

const FAULTS_SHOWN = 20;

export interface BoardState {
  /** The actors that owe a check. */
  debtors: string[];
  typed: Typed;
  folds: Folds;
  isPassing: boolean;
}

export interface BoardView {
  faults: Value[];
  notices: Notice[];
  /** They answer many things at once. */
  forAll: Button[];
  lines: BoardLine[];
  empty?: Empty;
  /** Only for a GM. */
  time?: TimeControls;
}

async function gearNotices(env: Env, user: UserData, debtors: string[]): Promise<Notice[]> {
  const notices: Notice[] = [];
  for (const actor of new Set([...debtors, ...env.world.actors().map(({ uuid }) => uuid)])) {
    const owed = debtors.includes(actor) ? owedCheckNotices(env, user, actor) : [];
    const own = [...owed, ...(await salvageNotices(env, user, actor))];
    notices.push(...own.map((notice) => ({ ...notice, who: actorOf(env, actor).name })));
  }
  return notices;
}

function approveAll(env: Env, user: UserData): Button | undefined {
  const waiting = user.isGM ? allProjects(env).filter(({ project }) => waitsForGM(project)) : [];
  if (waiting.length < 2) return undefined;
  const requests = waiting.map(({ lead, project }) => shownAs(env, lead, project));
  const label = text("overview.approveAll", { count: requests.length });
  return { label, icon: "check-double", look: "primary", ...asking("approveAll", { requests }) };
}

/** Everyone's work that the user may see, and all that waits for them. */
export async function boardView(env: Env, reader: Reader, user: UserData, state: BoardState): Promise<BoardView> {
  const { debtors, typed, folds, isPassing } = state;
  const crafters = craftersOf(env, user);
  const owed = debtors.flatMap((actor) => debtsFor(env, user, actor).map(({ check }) => ({ actor, prompt: check.id })));
  const isIdle = crafters.every(({ projects }) => !projects.length);
  return {
    faults: user.isGM ? worldFaults(env, reader).slice(0, FAULTS_SHOWN) : [],
    notices: [
      ...(user.isGM ? [...interruptedSteps(env, reader, user), ...clockNotices(env, partyOf(env))] : []),
      ...env.world.actors().flatMap((actor) => strandedProjects(user, actor)),
      ...loans(env, user),
      ...(await gearNotices(env, user, debtors)),
    ],
    forAll: present(approveAll(env, user), ...rollAllButtons(owed)),
    lines: linesOf(env, user, crafters, folds, user.isGM ? passingOf(env, crafters, typed).days : undefined),
    empty: isIdle ? { icon: "hammer", line: text("overview.noProjects") } : undefined,
    time: user.isGM ? timeControls(env, crafters, typed, isPassing) : undefined,
  };
}
