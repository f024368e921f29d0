import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { insightInto } from "../../domain/projects/known-projects";
import { openProjectOf } from "../../domain/projects/read";
import { reappraise } from "../../domain/projects/revise";
import { rulesetOf } from "../../domain/settings/options";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { actorOf } from "../../model/ports/env";
import { isStarted, type StartedProject } from "../../model/records/project";
import { act } from "../kit/act";
import { Form } from "../kit/form";
import { openWindow } from "../kit/panel";
import { crewView, type Crew } from "./crew";
import { figuresOf } from "./figures";

/** Changes the crew, tools and the like of a project under way, showing the new schedule first. */
export function openAmend(
  lead: string,
  { id, name, crew: members, invited, job: first, asked }: StartedProject,
): Promise<void> {
  const options = {
    key: `amend ${lead} ${id}`,
    title: text("crew.title", { name }),
    icon: "users",
    template: "amend",
    width: 520,
  };
  return openWindow(options, (window) => {
    const form = new Form(window.refresh);
    form.fill(rulesetOf(first.ruleset).fields(), asked);
    let crew: Crew = [...members.filter(({ gone }) => !gone), ...invited].map(({ uuid, role }) => ({ uuid, role }));
    const recrew = (next: Crew): void => {
      crew = next;
      window.refresh();
    };
    return (view, env) => {
      const project = openProjectOf(actorOf(env, lead), id);
      if (!isStarted(project)) refuse("project.notStarted", { name });
      if (insightInto(env, me(), lead, project) !== "all") refuse("secret.figures");
      const ruleset = rulesetOf(project.job.ruleset);
      const typed = form.read(ruleset.fields());
      crew = crew.filter(({ uuid }) => env.world.actor(uuid));
      const { job, quote, basis } = reappraise(env, lead, project, { given: typed.values, crew });
      const problems: Text[] = [...typed.problems, ...(quote.ok ? [] : quote.reasons)];
      const after =
        quote.ok && ruleset.step(project.state, { kind: "amend", job }, project.job, project.settings).state;
      const save = async (): Promise<void> => {
        if ((await act("amend", lead, { project: id, given: typed.values, crew: basis.crew })) !== undefined)
          window.close();
      };
      return {
        crew: crewView(view, env, lead, { ruleset, job }, basis.crew, recrew),
        controls: form.controls(
          view,
          ruleset.fields(job).filter(({ amend }) => amend),
          job,
        ),
        schedule: quote.ok && figuresOf(quote).find(({ label }) => label === t("figures.duration")),
        progress: after && say(ruleset.progress(after, job, project.settings).label),
        note: !me().isGM && t("craft.asksGM"),
        problems: problems.map(say),
        buttons: [view.button(text("form.save"), save, { primary: true, disabled: problems.length > 0 })],
      };
    };
  });
}
