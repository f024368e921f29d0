import { text } from "../../core/text";
import { optionFields, optionsOf } from "../../domain/settings/options";
import { t } from "../../foundry/words";
import { act } from "../kit/act";
import { field, Form } from "../kit/form";
import { openWindow } from "../kit/panel";
import { saveSections, sectionEditor } from "./section";
import { readings, samples } from "./system";
import { addStarters, openSettings } from "./window";

const ASKED = ["ruleset", "allGear", "timeOnly"];

/** Shown to a GM once. Closing it keeps the defaults. */
export function openWelcome(): Promise<void> {
  const onClose = (): void => void act("configure", null, { world: { welcomed: true } });
  return openWindow(
    { key: "welcome", title: text("welcome.title"), icon: "hammer", template: "welcome", width: 560, onClose },
    (window) => {
      const editor = sectionEditor(window, "world");
      const form = new Form(window.refresh);
      const starters = [
        field("starters", "settings.starters", "boolean", true, { hint: text("welcome.startersHint") }),
      ];
      return (view, env) => {
        const { item, actor } = samples(env);
        const begin = async (): Promise<void> => {
          const ruleset = editor.form.raw("ruleset") ?? optionsOf(env).ruleset;
          if (!(await saveSections(env, [editor]))) return;
          if (form.raw("starters") !== "no") await addStarters([ruleset]);
          window.close();
        };
        return {
          controls: [
            ...editor.controls(
              view,
              env,
              optionFields(env.system).filter(({ name }) => ASKED.includes(name)),
            ),
            ...form.controls(view, starters),
          ],
          heading: t("welcome.reading", { system: game.system.title }),
          lines: readings(env, item, actor),
          adjust: [view.button(text("welcome.adjust"), () => openSettings("system"), { icon: "sliders" })],
          buttons: [view.button(text("welcome.begin"), begin, { icon: "check", primary: true })],
        };
      };
    },
  );
}
