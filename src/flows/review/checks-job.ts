import { readDiff } from "../../git/diff.ts";
import { readCommit } from "../../git/history.ts";
import { lastRound, type Round } from "../../model/change/change.ts";
import { SYSTEM } from "../../model/config.ts";
import { CollabError } from "../../system/errors.ts";
import type { Failure, Running } from "../attempt.ts";
import { brokenChecks, checkAgainst } from "../check.ts";
import type { Context } from "../context.ts";
import { findPrivateFiles } from "./private-files.ts";
import { prove } from "./proof.ts";
import { addRefusal, readSubject } from "./verdict.ts";

/** Runs a round's checks. One that the change broke is a verdict, and no model is asked. */
export async function checksJob(context: Context, run: Running): Promise<Failure | undefined> {
  const { repo } = context;
  const round = lastRound(run.change) as Round;
  const files = await readDiff(repo, round.base, round.commit);
  const leaks = await findPrivateFiles(repo, files);
  if (leaks.length > 0)
    return run.finish(async (tx, change) => addRefusal(tx, change, leaks, await readSubject(context, round, files)));
  const results = await checkAgainst(context, run, round, () => readCommit(repo, round.base)).catch((error) => {
    if (error instanceof CollabError) return error;
    throw error;
  });
  if (results instanceof CollabError) return { cause: "setup", error: results.message };
  const broken = brokenChecks(results);
  const proof = round.prove && broken.length === 0 ? await prove(context, run, round, files, results) : undefined;
  return run.finish(async (tx, change) => {
    const attempt = run.attempt.id;
    tx.add({ type: "checks", by: SYSTEM, change: change.id, round: round.number, attempt, results, proof });
    if (broken.length > 0) addRefusal(tx, change, broken, await readSubject(context, round, files));
  });
}
