import { spawn } from "node:child_process";
import { exitFor, type Phase, phaseOf } from "../model/change/phase.ts";
import { PERSON } from "../model/config.ts";
import { isChangeEvent } from "../model/story.ts";
import { oneLine } from "../model/text.ts";
import type { Context } from "./context.ts";
import type { Transaction } from "./transact.ts";

/** Tells the person of each change that these events have left waiting for them. */
export async function notifyPerson(
  context: Context,
  tx: Pick<Transaction, "state" | "events">,
  before: Map<string, Phase>,
): Promise<void> {
  if (!context.config.notify) return;
  const { headlineOf, needsPerson } = await import("../views/standing.ts");
  const last = new Map(tx.events.filter(isChangeEvent).map((event) => [event.change, event]));
  for (const change of tx.state.changes) {
    const event = last.get(change.id);
    const isNews = before.get(change.id) !== phaseOf(change) || event?.type === "checks";
    if (!event || (event.by === PERSON && event.type !== "handoff") || !isNews || !needsPerson(change)) continue;
    sendNotice(context, `${change.id} ${change.title}: ${headlineOf(change)}`, {
      GITCOLLAB_CHANGE: change.id,
      GITCOLLAB_STATE: phaseOf(change),
      GITCOLLAB_EXIT: String(exitFor(change)),
    });
  }
}

/** The text travels in a variable and on stdin, never in the command. Nothing waits for the command to end. */
export function sendNotice({ config, repo }: Context, text: string, env: Record<string, string> = {}): void {
  if (!config.notify) return;
  const message = oneLine(text)
    .replace(/[\p{Cc}\p{Noncharacter_Code_Point}]/gu, "")
    .slice(0, 1000);
  const child = spawn(config.notify, {
    shell: true,
    cwd: repo.home,
    env: { ...repo.env, ...env, GITCOLLAB_MESSAGE: message },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    windowsHide: true,
  });
  child.on("error", () => {}).unref();
  child.stdin.on("error", () => {}).end(`${message}\n`);
}
