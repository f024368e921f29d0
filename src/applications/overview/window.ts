import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import { waitsForGM } from "../../domain/projects/read";
import { reader } from "../../foundry/store";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { actorOf } from "../../model/ports/env";
import { allProjects } from "../../model/records/project-list";
import { worldFaults } from "../../queries/faults";
import { openExchange } from "../blueprints/exchange";
import { debtors } from "../condition/debtors";
import { promptViews } from "../condition/prompts";
import { salvageViews } from "../condition/salvage";
import { act } from "../kit/act";
import { openWindow, type Content } from "../kit/panel";
import { tabs } from "../kit/tabs";
import { subjectOf } from "../project/decision";
import { questionViews } from "../project/questions";
import { loanViews, strandedViews } from "../project/stranded";
import { projectView } from "../project/view";
import { openSettings } from "../settings/window";
import { downtimeTab } from "./downtime";

const waitingTab: Content = async (view, env) => {
  const waiting = allProjects(env).filter(({ project }) => waitsForGM(project));
  // Each is approved as it was drawn here, so whatever has changed since is left waiting.
  const subjects = waiting.map(({ lead, project }) => ({ lead, subject: subjectOf(env, lead, project) }));
  const approveAll = async (): Promise<void> => {
    for (const { lead, subject } of subjects) await act("approve", lead, subject);
  };
  const notices = debtors(env).flatMap((uuid): object[] =>
    promptViews(view, env, uuid).map((notice) => ({ ...notice, who: actorOf(env, uuid).name })),
  );
  for (const { uuid, name } of env.world.actors()) {
    const own = await salvageViews(view, env, uuid);
    notices.push(...own.map((notice) => ({ ...notice, who: name })));
  }
  return {
    problems: worldFaults(env, reader).slice(0, 20).map(say),
    questions: [
      ...questionViews(view, env),
      ...env.world.actors().flatMap((actor) => strandedViews(view, actor)),
      ...loanViews(view, env),
    ],
    prompts: notices,
    buttons: waiting.length > 1 && [
      view.button(text("overview.approveAll", { count: waiting.length }), approveAll, {
        icon: "check-double",
        primary: true,
      }),
    ],
    open: waiting.map(({ lead, project }) => projectView(view, env, lead, project)),
    empty: notices.length ? "" : t("overview.nothingWaits"),
  };
};

const projectsTab: Content = (view, env) => ({
  open: allProjects(env).map(({ lead, project }) => projectView(view, env, lead, project)),
  empty: t("overview.noProjects"),
});

export function openOverview(): Promise<void> {
  return openWindow(
    {
      key: "overview",
      title: text("overview.title"),
      icon: "clipboard-list",
      template: "overview",
      width: 660,
      height: 600,
    },
    (window) => {
      const contents = { waiting: waitingTab, all: projectsTab, downtime: downtimeTab(window) };
      const pages = tabs(
        window,
        Object.entries(contents).map(([id, content]) => ({ id, content, label: text(`overview.tabs.${id}`) })),
      );
      return async (view, env) => {
        if (!me().isGM) refuse("workshop.gmOnly");
        const links = [
          view.button(text("exchange.title"), openExchange, { icon: "scroll" }),
          view.button(text("settings.button"), () => openSettings(), { icon: "gear" }),
        ];
        return { links, ...(await pages(view, env)) };
      };
    },
  );
}
