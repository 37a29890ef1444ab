import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../system/env.ts";
import { realPathOf } from "../system/folders.ts";
import type { Place } from "./run.ts";

export const commitHooks = ["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit"];

// Git puts its own folder first on a hook's PATH, so the stand-in for git is put before that from within the hook.
const forwardingHook = `#!/bin/sh
hook="$GITCOLLAB_USER_HOOKS/\${0##*/}"
[ -x "$hook" ] || exit 0
export GITCOLLAB_REAL_GIT="$(command -v git)" PATH="$GITCOLLAB_SCRATCH/bin:$PATH"
exec "$hook" "$@"
`;

const redirectingGit = `#!/bin/sh
while [ "$1" = -C ]; do cd "$2" || exit 128; shift 2; done
if [ -z "$GIT_DIR" ] && [ "$1" != init ] && [ "$1" != clone ] &&
  [ "$("$GITCOLLAB_REAL_GIT" rev-parse --show-toplevel 2>/dev/null)" = "$GITCOLLAB_WORKTREE" ]; then
  export GIT_DIR="$GITCOLLAB_SCRATCH" GIT_WORK_TREE="$GITCOLLAB_WORKTREE"
fi
exec "$GITCOLLAB_REAL_GIT" "$@"
`;

/**
 * Gives a scratch git dir the user's hooks, and gives the variables that they need. Some hooks, lint-staged among them,
 * drop GIT_DIR and would find the real git dir, which is read-only. They get a `git` that leads back to the scratch one.
 */
export function forwardHooks(scratch: string, { cwd }: Place, hooksDir: string | undefined): Env {
  for (const folder of ["hooks", "bin"]) mkdirSync(join(scratch, folder));
  writeFileSync(join(scratch, "bin/git"), redirectingGit, { mode: 0o755 });
  for (const name of presentCommitHooks(hooksDir)) {
    writeFileSync(join(scratch, "hooks", name), forwardingHook, { mode: 0o755 });
  }
  return { GITCOLLAB_USER_HOOKS: hooksDir, GITCOLLAB_SCRATCH: scratch, GITCOLLAB_WORKTREE: realPathOf(cwd) };
}

export function presentCommitHooks(hooksDir: string | undefined): string[] {
  return commitHooks.filter((name) => hooksDir && existsSync(join(hooksDir, name)));
}
