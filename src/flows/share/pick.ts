import { isPrefixOf } from "../../model/ids.ts";
import { CollabError, usageError } from "../../system/errors.ts";

/** The one that was named or, with no name, the only one of `obvious`. */
export function pickOne<Item extends { id: string }>(
  kind: string,
  all: Item[],
  typed: string | undefined,
  obvious: Item[] = all,
): Item {
  const matching = typed ? all.filter(({ id }) => isPrefixOf(typed, id)) : obvious;
  const [only, other] = matching;
  if (!only)
    throw new CollabError(
      typed
        ? `no open ${kind} is named ${typed}`
        : all.length === 0
          ? `no ${kind} is open`
          : `no ${kind} is the obvious one`,
      {
        hint: "`gitcollab status` lists what is open",
      },
    );
  if (!other) return only;
  throw usageError(
    `${matching.length} ${kind}s could be meant`,
    `name one of them: ${matching
      .slice(0, 10)
      .map(({ id }) => id)
      .join(", ")}`,
  );
}

/** Which kind of thing an id names, by its letter or else by what is open. */
export function namesOneOf(typed: string | undefined, letter: string, all: { id: string }[]): boolean {
  if (!typed) return false;
  return /^[a-z]-/i.test(typed)
    ? typed.toLowerCase().startsWith(`${letter}-`)
    : all.some(({ id }) => isPrefixOf(typed, id));
}
