import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { noticeCopies } from "../../flows/sync/copies.ts";
import { chooseRemote, hasConsent } from "../../flows/sync/remote.ts";
import { askConsent, exchange, fetchOnly } from "../../flows/sync/sync.ts";
import type { Remote } from "../../git/remote.ts";
import { cloneIdOf } from "../../store/clone.ts";
import { Exit } from "../../system/errors.ts";
import { plural } from "../../views/style.ts";
import { branchName, type SyncReport, syncText } from "../../views/sync/report.ts";
import type { Outcome } from "../definition.ts";
import { requirePerson } from "../execute.ts";

interface Options {
  remote?: string;
  yes?: boolean;
  pull?: boolean;
  rejoin?: boolean;
}

export async function sync(context: Context, options: Options): Promise<Outcome> {
  const remote = await chooseRemote(context, options.remote);
  if (options.rejoin) requirePerson(context, "`gitcollab sync --rejoin`");
  if (!hasConsent(context, remote)) requirePerson(context, `the first sync with ${remote.name}`);
  // A handoff that no hook has seen yet should travel too.
  if (context.approved && !options.pull) await decideAndDispatch(context, (tx) => noticeCopies(context, tx));
  const report = await run(context, remote, options);
  const clone = cloneIdOf(context.repo);
  const busy = report.state.changes.filter(({ attempts }) => attempts.some((attempt) => attempt.clone === clone));
  const notes = [
    ...report.notes,
    ...busy.map(({ id }) => `${id} is still being worked on here; sync again for its result`),
  ];
  return {
    data: {
      remote: remote.name,
      received: report.received.length,
      sent: report.sent.length,
      branches: report.branches.map(({ ref, to }) => ({ name: branchName(ref), commit: to ?? null })),
      refused: [...report.refused].map(([ref, reason]) => ({ name: branchName(ref), reason })),
      lost: report.lost,
      notes,
    },
    text: syncText({ ...report, notes }),
    exit: report.refused.size > 0 ? Exit.failed : Exit.done,
  };
}

async function run(context: Context, remote: Remote, { yes, pull, rejoin }: Options): Promise<SyncReport> {
  if (!pull && hasConsent(context, remote)) return exchange(context, remote, rejoin);
  const pulled = await fetchOnly(context, remote, rejoin);
  if (!pull && (await askConsent(context, remote, pulled, { yes }))) {
    const report = await exchange(context, remote);
    return { ...report, received: [...pulled.received, ...report.received] };
  }
  const { length } = pulled.unpublished;
  const notes = length > 0 ? [`not sent: ${plural(length, "event")} of this clone`] : [];
  if (!pull && context.approved) notes.push("agents may sync once you have run `gitcollab sync --yes`");
  return { ...pulled, remote, sent: [], branches: [], refused: new Map(), notes };
}
