import type { Json } from "../../core/json";
import type { Text } from "../../core/text";
import type { Ending, Ruleset } from "../../rules/contract/ruleset";
import type { Context } from "../ports/context";
import { Card, CardRoll } from "../records/card";
import type { OpenProject, ProposedProject, StartedProject } from "../records/project";

/** What the work has come to, for the card that shows it off. */
export type Reward = Required<Pick<Card, "title" | "img" | "facts">> & Pick<Card, "link" | "quality">;

/** What happened to a project in one command. */
export interface Report {
  lines: Text[];
  rolls: ReportedRoll[];
  records: Json[];
  forGM: Text[];
  /** Those of the lines that say what the GM changed, and why. The history keeps them. */
  rulings: Text[];
  /** Set when it tells of private rolls: the players who may know them. */
  viewers?: string[];
  reward?: Reward;

  /** What the step took and gave. */
  receipt: Text[];
  minutes: number;
  /** The minutes in a working day. */
  day: number;
}

/** A copy of one project, which one command changes and then saves. */
export interface ProjectDraft<Phase extends OpenProject = OpenProject> {
  context: Context;
  lead: string;
  ruleset: Ruleset;
  project: Phase;
  report: Report;
  /** Set once the work has ended. Saving then closes the project. */
  ending?: Ending;
  /** Set when it ends because the GM rejected its start: their reason. */
  rejection?: string;
}

/** `check` and `by` are the two halves of its label. */
export type ReportedRoll = CardRoll & { check: Text; by: Text | string };

export type ProposedDraft = ProjectDraft<ProposedProject>;
export type StartedDraft = ProjectDraft<StartedProject>;
