/** A `Date` that reads another clock. Its instances are ordinary dates of the constructor that it wraps. */
export function virtualDate(
  real: DateConstructor,
  now: () => number,
  statics: Record<PropertyKey, unknown> = {},
): DateConstructor {
  const replaced: Record<PropertyKey, unknown> = { ...statics, now };
  return new Proxy(real, {
    apply: () => new real(now()).toString(),
    construct: (_, args, newTarget) => Reflect.construct(real, args.length > 0 ? args : [now()], newTarget),
    get: (_, key) => (Object.hasOwn(replaced, key) ? replaced[key] : Reflect.get(real, key)),
  });
}
