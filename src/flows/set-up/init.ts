import { existsSync } from "node:fs";
import { relative } from "node:path";
import { findInstalledClis } from "../../agents/installed.ts";
import type { ConfigFile } from "../../config/file.ts";
import { readBranch } from "../../git/refs.ts";
import { localPath } from "../../git/repo.ts";
import { listWorktrees } from "../../git/worktree-list.ts";
import { cloneIdOf } from "../../store/clone.ts";
import { writeAtomically } from "../../system/files.ts";
import type { InitReport } from "../../views/set-up/init.ts";
import { SHARED_FILE, writeSharedContract } from "../../workspace/contract/files.ts";
import { exclude, listExcluded } from "../../workspace/excludes.ts";
import { describeSandbox } from "../../workspace/sandbox/detect.ts";
import type { Context } from "../context.ts";
import { mendInterruptedMoves } from "../land/mend.ts";
import { approveConfig, personCheckout } from "./approve.ts";
import { findLeftOut } from "./left-out.ts";
import { isApproved } from "./propose.ts";
import { provideWorktrees } from "./provide-worktrees.ts";
import { tryBase } from "./try-base.ts";

/** Names the config file if `init` wrote it, which lets `uninstall` tell it from one of the person's. */
export const CREATED_CONFIG = "created-config";
/** There after `init --local`, so that a later `init` leaves tracked files alone too. */
export const LOCAL_FLAG = "local";

/** Brings the repository to the state that this config asks for. What is already so stays untouched. */
export async function initialize(before: Context, file: ConfigFile, wantsLocal: boolean): Promise<InitReport> {
  const { repo } = before;
  const checkout = personCheckout(before);
  const name = relative(checkout, file.path).replaceAll("\\", "/");
  const configState = !existsSync(file.path) ? "written" : isApproved(before, file) ? "unchanged" : "approved";
  const localFlag = localPath(repo, LOCAL_FLAG);
  const isLocal = wantsLocal || existsSync(localFlag) || listExcluded(repo).includes(name);

  const { context, hooksChanged } = await approveConfig(before, file);
  cloneIdOf(repo);
  if (configState === "written") writeAtomically(localPath(repo, CREATED_CONFIG), name);
  if (isLocal && !existsSync(localFlag)) writeAtomically(localFlag, "");
  if (isLocal && name !== "package.json") exclude(repo, [name]);
  const sharesContract = !isLocal && checkout !== repo.commonDir;
  const contract = sharesContract ? { file: SHARED_FILE, changed: writeSharedContract(checkout) } : undefined;

  const { config } = context;
  await mendInterruptedMoves(context, await listWorktrees(repo));
  const worktrees = await provideWorktrees(context, config.agents);
  const baseTip = await readBranch(repo, config.base);
  return {
    config,
    configFile: { file: name, state: configState },
    contract,
    hooksChanged,
    worktrees,
    hasCommit: baseTip !== undefined,
    trial: baseTip ? await tryBase(context, baseTip) : undefined,
    leftOut: await findLeftOut(repo),
    unusedClis: findInstalledClis(context.env).filter(
      (cli) =>
        !config.agents.some(({ name, program }) => name === cli || (program.kind === "cli" && program.cli === cli)),
    ),
    sandbox: await describeSandbox(context),
  };
}
