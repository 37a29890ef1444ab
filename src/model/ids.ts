// No i, l, o or u, which are misread.
const alphabet = "0123456789abcdefghjkmnpqrstvwxyz";

/** Ids only have to differ; nothing rests on their being secret. */
export function randomId(prefix: string, length = 8): string {
  return `${prefix}-${Array.from({ length }, () => alphabet[Math.floor(Math.random() * 32)]).join("")}`;
}

/** The same in every process of a clone, so that `status` can name a change before it is recorded. */
export function changeIdFor(commit: string, clone: string): string {
  const letter = (at: number) =>
    alphabet[(Number.parseInt(commit.slice(2 * at, 2 * at + 2), 16) + clone.charCodeAt(at % clone.length)) % 32];
  return `c-${Array.from({ length: 8 }, (_, at) => letter(at + 2)).join("")}`;
}

/** Whether what a user typed is the start of an id, with or without its `c-` or `f-`. */
export function isPrefixOf(typed: string, id: string): boolean {
  const prefix = typed.trim().toLowerCase();
  return id.startsWith(prefix) || id.slice(id.indexOf("-") + 1).startsWith(prefix);
}

export function short(commit: string): string {
  return commit.slice(0, 7);
}
