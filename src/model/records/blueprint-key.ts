// An item's first blueprint is kept under its entry's UUID, and each further one under that with "#" and a number.

/** The UUID of the entry whose blueprint is kept under the key. */
export function entryIn(key: string): string {
  const mark = key.indexOf("#");
  return mark < 0 ? key : key.slice(0, mark);
}

export function numberIn(key: string): number {
  return Number(key.slice(entryIn(key).length + 1) || 1);
}

export function keyNumbered(uuid: string, number: number): string {
  return number > 1 ? `${uuid}#${number}` : uuid;
}

export function inKeyOrder(a: string, b: string): number {
  return numberIn(a) - numberIn(b);
}
