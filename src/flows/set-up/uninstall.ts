import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { settleInterruptedAdds } from "../../git/half-added.ts";
import { isCommittedWith, isTracked } from "../../git/ignored.ts";
import { localPath, worktreesRoot } from "../../git/repo.ts";
import { listWorktrees } from "../../git/worktree-list.ts";
import { readIfPresent, writeAtomically } from "../../system/files.ts";
import { removeIfEmpty } from "../../system/folders.ts";
import type { UninstallReport } from "../../views/set-up/uninstall.ts";
import { contractMarks, SHARED_FILE, withdrawContract } from "../../workspace/contract/files.ts";
import { clearExcluded } from "../../workspace/excludes.ts";
import { uninstallHooks } from "../../workspace/hooks/install.ts";
import { removeBlock } from "../../workspace/marked-block.ts";
import { findOwner } from "../../workspace/owner.ts";
import { removePool } from "../../workspace/pool.ts";
import { isPoolPath } from "../../workspace/pool-paths.ts";
import { repairAgentWorktree } from "../../workspace/repair.ts";
import { removeWorktree } from "../../workspace/worktrees.ts";
import type { Context } from "../context.ts";
import { personCheckout } from "./approve.ts";
import { CREATED_CONFIG, LOCAL_FLAG } from "./init.ts";
import { reasonToKeep, retireBranch } from "./remove-agent.ts";

/** Undoes `init`. The journal, the notes and all work that has not landed stay. */
export async function uninstall(context: Context): Promise<UninstallReport> {
  const { repo, config } = context;
  const report: UninstallReport = { removed: [], kept: [] };
  await settleInterruptedAdds(context.repo);
  for (const { name } of config.agents) await repairAgentWorktree(context, name);
  await removeWorktrees(context, report);
  for (const { name } of config.agents) {
    const branch = await retireBranch(context, name);
    if (branch)
      report.kept.push({ what: `branch ${branch}`, why: `it is in use, or has commits that ${config.base} lacks` });
  }
  await restoreCheckout(context, report);
  if (await uninstallHooks(context)) report.removed.push("the hooks");
  clearExcluded(repo);
  for (const name of ["config.json", CREATED_CONFIG, LOCAL_FLAG]) rmSync(localPath(repo, name), { force: true });
  return report;
}

async function removeWorktrees(context: Context, { removed, kept }: UninstallReport): Promise<void> {
  await removePool(context);
  for (const worktree of await listWorktrees(context.repo)) {
    if (!findOwner(context, worktree) || isPoolPath(context, worktree.path)) continue;
    const why = await reasonToKeep(context, worktree);
    if (!why && (await removeWorktree(context, worktree))) removed.push(`worktree ${worktree.path}`);
    else {
      await withdrawContract(context, worktree);
      kept.push({ what: `worktree ${worktree.path}`, why: why ?? "it has uncommitted work" });
    }
  }
  removeIfEmpty(worktreesRoot(context));
}

/** What the person has committed since `init` is theirs, and stays. */
async function restoreCheckout(context: Context, { removed, kept }: UninstallReport): Promise<void> {
  const { repo } = context;
  const checkout = personCheckout(context);
  const place = { cwd: checkout, env: repo.env };
  const block = `the block in ${SHARED_FILE}`;
  if (await isCommittedWith(place, SHARED_FILE, contractMarks.start))
    kept.push({ what: block, why: "it is committed" });
  else if (removeBlock(join(checkout, SHARED_FILE), contractMarks)) removed.push(block);

  const created = readIfPresent(localPath(repo, CREATED_CONFIG));
  if (!created || !existsSync(join(checkout, created))) return;
  if (checkout !== repo.commonDir && (await isTracked(place, created))) {
    kept.push({ what: created, why: "it is tracked" });
    return;
  }
  const copy = localPath(repo, `uninstalled${created}`);
  writeAtomically(copy, readFileSync(join(checkout, created), "utf8"));
  rmSync(join(checkout, created));
  removed.push(`${created} (a copy is at ${copy})`);
}
