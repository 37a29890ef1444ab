import { setTimeout as sleep } from "node:timers/promises";
import type { Session } from "../../flows/context.ts";
import { withStage } from "../../flows/demo/stage.ts";
import { closingText, openingText, stepText } from "../../views/demo.ts";
import type { Outcome } from "../definition.ts";
import { castOf } from "./cast.ts";
import { leaveWork } from "./open-work.ts";
import { tour } from "./tour.ts";

const READING_PAUSE_MS = 600;

export function demo(session: Session, { keep = false }: { keep?: boolean }): Promise<Outcome> {
  const tell = async (text: string) => {
    if (!session.wantsData) session.emit({ data: undefined, text: `${text}\n` });
    if (session.prompter) await sleep(READING_PAUSE_MS, undefined, { signal: session.signal });
  };
  return withStage(session.env, keep, async (stage) => {
    const cast = castOf(session, stage);
    await tell(openingText());
    let told = 0;
    for await (const step of tour(cast, stage)) await tell(stepText(++told, step));
    if (keep) await leaveWork(cast);
    const path = keep ? stage.project : undefined;
    return { data: { path, events: (await cast.person.run("log")).data }, text: closingText(keep ? stage : undefined) };
  });
}
