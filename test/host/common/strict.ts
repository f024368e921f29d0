/** What promises, test matchers and Handlebars ask of any value. */
const PROBES = /^(then|toJSON|toHTML|asymmetricMatch|nodeType|tagName|hasAttribute|_isMockFunction|[$@].*)$/;

/**
 * Makes reading an unknown member throw. The trap sits at the end of the prototype chain, so known members cost
 * nothing extra and `in` still works. Given a class's prototype, it covers every instance.
 */
export function strict<T extends object>(name: string, target: T): T {
  const trap = new Proxy(
    {},
    {
      get(base, key, receiver): unknown {
        if (typeof key === "symbol" || key in base || PROBES.test(key)) return Reflect.get(base, key, receiver);
        throw new Error(`The stand-in host has no "${key}" on ${name}.`);
      },
    },
  );
  return Object.setPrototypeOf(target, trap) as T;
}
