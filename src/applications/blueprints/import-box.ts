import { Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Sheet } from "../../domain/exchange/files";
import type { Effect, Preview } from "../../domain/exchange/preview";
import { notify } from "../../foundry/chat";
import { say, t } from "../../foundry/words";
import { act } from "../kit/act";
import { field, Form } from "../kit/form";
import type { View } from "../kit/view";

const ROWS_SHOWN = 500;

/** What replaces something is shown first. */
const EFFECTS: Effect[] = ["changed", "created", "added"];

const CREATES = [field("creates", "exchange.creates", "boolean", false)];

const importing = () => import("./importing");

function describe({ counts, bad, notes, changes }: Preview): object {
  const sorted = EFFECTS.flatMap((effect) => changes.filter((change) => change.effect === effect));
  const unshown = sorted.length - ROWS_SHOWN;
  return {
    lines: [t("exchange.counts", { ...counts, bad: bad.length }), ...notes.map(say)],
    problems: bad
      .slice(0, ROWS_SHOWN)
      .map(({ line, name, problems }) =>
        t("exchange.badRow", { line: String(line), name, why: { sentences: problems } }),
      ),
    changes: sorted.slice(0, ROWS_SHOWN).map(({ line, name, effect, fields }) => ({
      line,
      name,
      badge: t(`exchange.effect.${effect}`),
      fields: fields.map(say),
    })),
    more: unshown > 0 && t("exchange.more", { count: unshown }),
  };
}

/** The file picker and its preview. A preview stays as it was worked out, so that Import does only what it showed. */
export function importBox(refresh: () => void): (view: View) => object {
  const form = new Form(() => void look());
  let sheet: Sheet | undefined;
  let preview: Preview | undefined;
  let problems: Text[] = [];

  async function look(): Promise<void> {
    const { previewSheet } = await importing();
    const [asked, creates] = [sheet, form.raw("creates")];
    const found = asked && (await previewSheet(asked, creates === "yes"));
    // Compendiums take a while, and the GM may have chosen again meanwhile.
    if (asked === sheet && creates === form.raw("creates")) preview = found;
    refresh();
  }

  async function choose(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    [sheet, preview, problems] = [undefined, undefined, []];
    try {
      sheet = file && (await (await importing()).readFile(file));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      problems = error.reasons;
    }
    // So that choosing the same file again, once corrected, reads it again.
    input.value = "";
    await look();
  }

  async function confirm({ rows }: Preview): Promise<void> {
    const count = await act("importBlueprints", null, { rows });
    if (typeof count === "number") notify("info", t("exchange.imported", { count }));
    await look();
  }

  const drawPreview = (view: View, shown: Preview): object => ({
    ...describe(shown),
    controls: form.controls(view, CREATES),
    buttons: [
      view.button(text("exchange.import", { count: shown.rows.length }), () => confirm(shown), {
        icon: "file-import",
        primary: true,
        disabled: !shown.rows.length,
      }),
    ],
  });

  return (view) => ({
    file: { id: view.id("file"), input: view.input(choose) },
    problems: problems.map(say),
    preview: preview && drawPreview(view, preview),
  });
}
