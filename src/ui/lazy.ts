// Nothing here is fetched until the game is ready, so the module adds little to a world's loading time.

const ready = new Promise<void>((resolve) => Hooks.once("ready", resolve));

/** The executor and the commands. */
export const runtime = ready.then(async () => {
  const loaded = await import("./runtime");
  await loaded.start();
  return loaded;
});

export async function windows(): Promise<typeof import("./windows")> {
  await runtime;
  return import("./windows");
}
