import { clone, isData, type Data } from "../../common/data";

// The parts of ApplicationV2 that need no page.

export interface TabGroup {
  tabs: { id: string; icon?: string; label?: string; cssClass?: string }[];
  initial?: string;
  labelPrefix?: string;
}

/** An object's classes, its own first. Hooks fire once for each. */
export function classesOf(instance: object): { name: string; DEFAULT_OPTIONS?: Data }[] {
  const chain = [];
  for (let type: unknown = instance.constructor; type !== Function.prototype; type = Object.getPrototypeOf(type)) {
    chain.push(type as { name: string });
  }
  return chain;
}

/** Unlike in documents, lists add up. */
function mergeOptions(target: Data, source: Data): Data {
  for (const [key, value] of Object.entries(source)) {
    const old = target[key];
    if (Array.isArray(old) && Array.isArray(value)) target[key] = [...new Set<unknown>(old.concat(value))];
    else target[key] = isData(old) && isData(value) ? mergeOptions(old, value) : clone(value);
  }
  return target;
}

export function optionsFor(application: object, given: Data): Data {
  const layers = classesOf(application).map(
    (type) => (Object.hasOwn(type, "DEFAULT_OPTIONS") && type.DEFAULT_OPTIONS) || {},
  );
  return [...layers.reverse(), given].reduce(mergeOptions, {});
}

/** Also opens the group's initial tab, if none is open. */
export function prepareTabs(application: { tabGroups: Record<string, string | null> }, group: string) {
  const { TABS } = application.constructor as unknown as { TABS: Record<string, TabGroup> };
  const { tabs = [], initial = null, labelPrefix } = TABS[group] ?? {};
  application.tabGroups[group] ??= initial;
  const prepared = tabs.map(({ id, cssClass, label, ...rest }): [string, Data] => {
    const active = application.tabGroups[group] === id;
    const classes = [cssClass ?? [], active ? "active" : []].flat().join(" ");
    return [
      id,
      { ...rest, id, group, active, cssClass: classes, label: label ?? (labelPrefix && `${labelPrefix}.${id}`) },
    ];
  });
  return Object.fromEntries(prepared);
}
