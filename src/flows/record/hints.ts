import type { Commit } from "../../git/history.ts";
import type { Change } from "../../model/change/change.ts";
import { titleOf } from "../../model/text.ts";
import type { Ledger } from "../../store/ledger.ts";

/** A change that a commit's message points to. Anyone can write any message, so it shows nothing. */
export interface Hint {
  change: Change;
  how: "trailer" | "title";
}

export function findHint(ledger: Ledger, { message }: Commit): Hint | undefined {
  const ids = [...message.matchAll(/^collab-change:\s*(c-\w+)\s*$/gim)].map(([, id = ""]) => id);
  const [named] = ids.flatMap((id) => ledger.find(id));
  if (named) return { change: named.change, how: "trailer" };
  const [titled] = titlesIn(message).flatMap((title) => ledger.find(title));
  return titled && { change: titled.change, how: "title" };
}

/** A forge adds a number to the subject of a squash, and lists the subjects of its commits below. */
export function titlesIn(message: string): string[] {
  const lines = message.split("\n", 200).map((line) => titleOf(line.replace(/^\s*[*-] | \(#\d+\)\s*$/g, "")));
  return lines.filter(Boolean);
}
