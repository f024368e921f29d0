const DATA_PATH = /^(system|flags)(\.(?!__proto__|constructor|prototype)[\p{L}\p{N}_-]+)+$/u;

/** What a transaction may change. Other packages' flags are out of its reach. */
const WITHIN_REACH = /^(system|flags\.make-and-mend)\./;

/** Whether a GM's text names a field of a document, as "system.price.value" does. */
export const isDataPath = (path: string): boolean => DATA_PATH.test(path);

export const isWritablePath = (path: string): boolean => isDataPath(path) && WITHIN_REACH.test(path);
