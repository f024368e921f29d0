import { range } from "../../core/numbers";
import { text } from "../../core/text";
import { isLike, readComplete } from "../contract/values";
import { advantagesOf, formulaOf } from "./check";
import { MEMBER_FIELDS, type JobDraft, type Member } from "./job";
import { kitTag } from "./materials";
import type { Settings } from "./settings";
import { disciplineName, sizeStep, type Discipline, type Help } from "./tables";

const MAX_AIDS = 3;

export interface Crew {
  help: Help;
  /** All who work, the lead first and hirelings last. */
  members: Member[];
  /** How many of the crew are characters. */
  named: number;
  /** How many of them, from the first, roll a check. */
  rollers: number;
  aids: number;
  hirelings: number;
}

function readTeam(stored: unknown): Member[] | undefined {
  if (!isLike(stored, [{ name: "" }])) return undefined;
  return stored.every((member) => readComplete(MEMBER_FIELDS, member))
    ? stored.map((member) => ({ ...readComplete(MEMBER_FIELDS, member), name: member.name }) as Member)
    : undefined;
}

function sizeAtWork(help: Help, present: number): number {
  if (help === "none") return 1;
  return help === "aid" ? Math.min(present, MAX_AIDS + 1) : present;
}

/** Rules 18 to 20 and 23. */
export function crewOf(draft: JobDraft, settings: Settings): Crew {
  const { task, crew, hirelings, rank, modifier, advantageLevel, branch, kit } = draft.job;
  const team = draft.extra("team", readTeam) ?? [];
  const lead = { name: team[0]?.name ?? "", rank, modifier, advantageLevel, branch, kit };
  const { hirelingRank, hirelingModifier } = settings;
  const hireling: Member = {
    name: "",
    rank: hirelingRank,
    modifier: hirelingModifier,
    advantageLevel: 1,
    branch: 0,
    kit: "normal",
  };
  const unpaid = Math.max(1, team.length, crew - hirelings);
  const present = unpaid + hirelings;

  const asked = draft.job.help;
  const canHelp = present > 1 && (task !== "repair" || asked === "aid");
  const help = canHelp ? asked : "none";
  if (present === 1 && asked !== "none") draft.warnings.push(text("futurepath.alone"));
  if (present > 1 && help === "none") draft.warnings.push(text("futurepath.idleCrew"));
  const size = sizeAtWork(help, present);
  if (help === "aid" && size < present) draft.warnings.push(text("rules.spareHelpers", { max: MAX_AIDS }));

  const members = range(size).map((who) => {
    if (who === 0) return lead;
    if (who >= unpaid) return hireling;
    return team[who] ?? { ...lead, name: "" };
  });
  const aids = help === "aid" ? size - 1 : 0;
  return {
    help,
    members,
    named: Math.max(1, team.length),
    rollers: size - aids,
    aids,
    hirelings: Math.max(0, size - unpaid),
  };
}

/** Rules 2 to 5, for each who rolls. `masterwork` is the level being reached, if any. */
export function checkSkill(
  draft: JobDraft,
  crew: Crew,
  discipline: Discipline,
  masterwork: number,
  settings: Settings,
): void {
  const { task, itemRank, branch, kit } = draft.job;
  const skill = disciplineName(discipline);
  const tag = kitTag(discipline, "normal");
  const needed = task === "repair" ? 1 : Math.max(2 + masterwork, itemRank);

  crew.members.slice(0, crew.rollers).forEach((member, who, rollers) => {
    // Unnamed workers with the same numbers are spoken of once.
    if (who > 1 && !member.name && JSON.stringify(member) === JSON.stringify(rollers[who - 1])) return;
    const name = member.name || text(who ? "futurepath.unnamed" : "futurepath.crafter");
    const { rank } = member;
    if (rank < needed) draft.unmet("futurepath.unmet.rank", { name, skill, rank, needed });
    if (member.kit === "none" && settings.kitRequired) draft.unmet("futurepath.unmet.kit", { name, skill, tag });
    draft.say("skill", 3, "futurepath.line.roll", { name, skill, rank, formula: formulaOf(member, crew.aids) });
    if (member.kit !== "normal") draft.say("skill", 5, `futurepath.line.kit.${member.kit}`, { name, skill, tag });
    if (member.kit === "none" && !settings.kitRequired)
      draft.warnings.push(text("futurepath.line.kit.none", { name, skill, tag }));
    const net = advantagesOf(member, crew.aids);
    const values = { name, count: Math.abs(net), level: member.advantageLevel };
    if (net) draft.say("skill", 4, net > 0 ? "futurepath.line.advantage" : "futurepath.line.disadvantage", values);
  });

  if (masterwork && !branch) draft.unmet("futurepath.unmet.branch");
  if (masterwork && (kit === "none" || kit === "substitute")) draft.unmet("futurepath.unmet.properKit", { skill, tag });
}

/** Rules 16 and 20. */
export function checkPlace(draft: JobDraft, discipline: Discipline, workshop: boolean): void {
  const { help, size, holdsPerson } = draft.job;
  if (holdsPerson && !workshop) draft.unmet("futurepath.unmet.vessel");
  if (help !== "divide") return;
  if (discipline !== "structural" && sizeStep(size) < sizeStep("huge")) draft.unmet("futurepath.unmet.divisible");
  if (!workshop) draft.unmet("futurepath.unmet.divideWorkshop");
}
