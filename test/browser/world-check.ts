import { button, menu } from "./clicks";
import type { Tab } from "./harness";

/** Serves each template as `edit` gives it. Templates are fetched when the first window opens. */
export async function editTemplates(tab: Tab, edit: (name: string, source: string) => string): Promise<void> {
  await tab.page.route("**/modules/make-and-mend/templates/**", async (route) => {
    const response = await route.fetch();
    const name = route.request().url().split("/templates/")[1] ?? "";
    await route.fulfill({ response, body: edit(name, await response.text()) });
  });
}

export async function reportOf(gm: Tab): Promise<string[]> {
  const check = await menu(gm, "Check this world");
  await button(check, "Run the checks").click();
  return (await check.getByRole("textbox").inputValue({ timeout: 120_000 })).split("\n");
}

export const failures = (report: string[]): string[] => report.filter((line) => line.startsWith("FAILED"));
