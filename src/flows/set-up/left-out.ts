import { existsSync } from "node:fs";
import { join } from "node:path";
import { filterIgnored } from "../../git/file-lists.ts";
import type { Repo } from "../../git/repo.ts";
import { listFolder } from "../../system/folders.ts";

/** The ignored `.env` files at the top of the person's checkout. Whoever has a `.worktreeinclude` has chosen already. */
export async function findLeftOut({ home, commonDir, env }: Repo): Promise<string[]> {
  if (home === commonDir || existsSync(join(home, ".worktreeinclude"))) return [];
  // A folder of that name is a Python environment.
  const isSettings = (name: string) => /^\.env(\.[\w.-]+)?$/.test(name) && listFolder(join(home, name)).length === 0;
  return filterIgnored({ cwd: home, gitDir: commonDir, env }, listFolder(home).filter(isSettings));
}
