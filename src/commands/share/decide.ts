import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { changesIn } from "../../flows/handoff/whereabouts.ts";
import { pickOne } from "../../flows/share/pick.ts";
import { type Decision, decisionOf } from "../../model/decisions.ts";
import { isPrefixOf, randomId } from "../../model/ids.ts";
import type { State } from "../../model/state.ts";
import { searchJournal } from "../../store/stories.ts";
import { CollabError } from "../../system/errors.ts";
import type { Outcome } from "../definition.ts";
import { requirePerson } from "../execute.ts";
import { parsePaths } from "./paths.ts";

interface Input {
  text: string;
  reason?: string;
  ruledOut?: string[];
  paths?: string[];
  supersedes?: string;
}

export async function decide(context: Context, { text, reason, ruledOut = [], ...input }: Input): Promise<Outcome> {
  const paths = parsePaths(context, input.paths);
  const event = await decideAndDispatch(context, async (tx, found) => {
    const old = input.supersedes ? await findDecision(context, tx.state, input.supersedes) : undefined;
    if (old?.by === "person") requirePerson(context, "superseding the person's decision");
    const during = found.here && changesIn(found, found.here).at(-1)?.id;
    return tx.add({ type: "decided", id: randomId("d"), text, reason, ruledOut, paths, supersedes: old?.id, during });
  });
  return { data: event, text: `Recorded ${event.id}${event.supersedes ? `, in place of ${event.supersedes}` : ""}.` };
}

async function findDecision({ repo }: Context, { decisions }: State, typed: string): Promise<Decision> {
  if (decisions.some(({ id }) => isPrefixOf(typed, id))) return pickOne("decision", decisions, typed);
  const entries = await searchJournal(repo, [typed.trim()], 100);
  const older = entries
    .flatMap((entry) => (entry.type === "unreadable" ? [] : (decisionOf(entry) ?? [])))
    .filter(({ id }) => isPrefixOf(typed, id));
  if (older.length > 0) return pickOne("decision", older, typed);
  throw new CollabError(`no decision is named ${typed}`, { hint: "`gitcollab log --decisions` lists them" });
}
