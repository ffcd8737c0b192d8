// Compares JSON-like values by their content. The store and the views use it to tell whether anything has changed.

/** @type {(a: any, b: any) => boolean} */
export function deepEqual(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => deepEqual(a[name], b[name]));
}
