import type { Session } from "../flows/context.ts";
import { explain, messageOf } from "../system/errors.ts";
import { toPlain } from "../views/style.ts";
import type { Problem } from "./http/backend.ts";

/** A bug goes to the terminal with its stack, and the page lives on. */
export function problemOf(terminal: Session, thrown: unknown): { status: 400 | 500; body: Problem } {
  const known = explain(thrown);
  if (known) return { status: 400, body: { error: toPlain(known.message), hint: known.hint && toPlain(known.hint) } };
  if (terminal.signal.aborted) return { status: 400, body: { error: "interrupted" } };
  terminal.progress(`gitcollab: this is a bug, please report it\n${thrown instanceof Error ? thrown.stack : thrown}`);
  return { status: 500, body: { error: messageOf(thrown), hint: "this is a bug; the terminal has its stack" } };
}
