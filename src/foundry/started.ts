let announce = (): void => undefined;

/** Resolves once the game is ready and this tab hears orders. Windows and commands wait for it. */
export const started = new Promise<void>((resolve) => {
  announce = resolve;
});

export function markStarted(): void {
  announce();
}
