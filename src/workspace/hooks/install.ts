import { accessSync, constants, cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { appendInclude, hasInclude, quoteForConfig, readPathSettings, removeInclude } from "../../git/config.ts";
import { localPath, type Project, type Repo } from "../../git/repo.ts";
import { readIfPresent, writeAtomically } from "../../system/files.ts";
import { listFolder } from "../../system/folders.ts";
import { shippedPath } from "../../system/installation.ts";
import * as layout from "./layout.ts";
import { scriptFor } from "./script.ts";
import { readUserHooksPath } from "./user-hooks.ts";

const include = `collab/${layout.INCLUDE_FILE}`;

/**
 * Points `core.hooksPath` at our stubs from a file that the repository's config includes last. The user's own setting
 * and hooks stay where they are, so husky can set it again at any time. True when anything changed.
 */
export async function installHooks(project: Project): Promise<boolean> {
  const { repo } = project;
  const theirs = await userHooksFolder(project);
  const stub = readFileSync(shippedPath("hooks", "stub.sh"), "utf8");
  const onDemand = layout.hooksForwardedOnDemand.filter((name) => existsSync(join(theirs, name)));
  const stubs = [...layout.forwardedHooks, ...onDemand].map((name) => [join(layout.STUBS_FOLDER, name), stub]);
  const files = [[layout.SCRIPT_FILE, scriptFor(project)], ...stubs, [layout.STUB_FILE, stub], ...configFiles(repo)];
  returnForeignHooks(repo, theirs);
  mkdirSync(localPath(repo, layout.CACHE_FOLDER), { recursive: true });
  const written = files.filter(([name = "", content = ""]) => writeIfDifferent(localPath(repo, name), content));
  if (await isIncludedLast(repo)) return written.length > 0;
  await appendInclude(repo, include);
  return true;
}

/** True when there were any. */
export async function uninstallHooks(project: Project): Promise<boolean> {
  const { repo } = project;
  const wereInstalled = await hasInclude(repo, include);
  returnForeignHooks(repo, await userHooksFolder(project));
  await removeInclude(repo, include);
  const { INCLUDE_FILE, HOOKS_PATH_FILE, STUBS_FOLDER, STUB_FILE, SCRIPT_FILE, CACHE_FOLDER } = layout;
  for (const name of [INCLUDE_FILE, HOOKS_PATH_FILE, STUBS_FOLDER, STUB_FILE, SCRIPT_FILE, CACHE_FOLDER]) {
    rmSync(localPath(repo, name), { recursive: true, force: true });
  }
  return wereInstalled;
}

export function isStub(path: string): boolean {
  return readIfPresent(path)?.includes("\n# gitcollab's hook") ?? false;
}

async function userHooksFolder(project: Project): Promise<string> {
  const { home, commonDir } = project.repo;
  return resolve(home, await readUserHooksPath(project, { path: home, gitDir: commonDir }));
}

/** The path to the stubs must be absolute. In a moved or copied repository it is wrong, and would silence every hook. */
function configFiles(repo: Repo): string[][] {
  const here = repo.commonDir.replace(/[*?[\\]/g, "\\$&");
  const conditions = [here, `${here}/worktrees/`].map(
    (pattern) => `[includeIf ${quoteForConfig(`gitdir:${pattern}`)}]\n\tpath = ${layout.HOOKS_PATH_FILE}\n`,
  );
  return [
    [
      layout.HOOKS_PATH_FILE,
      `[core]\n\thooksPath = ${quoteForConfig(`${repo.commonDir}/collab/${layout.STUBS_FOLDER}`)}\n`,
    ],
    [layout.INCLUDE_FILE, conditions.join("")],
  ];
}

async function isIncludedLast(repo: Repo): Promise<boolean> {
  if (!(await hasInclude(repo, include))) return false;
  const settings = await readPathSettings(repo, "core.hooksPath");
  const shared = settings.findLast(({ origin }) => basename(origin) !== "config.worktree");
  return basename(shared?.origin ?? "") === layout.HOOKS_PATH_FILE;
}

/** A hook that another tool installed into our folder goes where it would have gone without us. */
function returnForeignHooks(repo: Repo, theirs: string): void {
  const folder = localPath(repo, layout.STUBS_FOLDER);
  for (const name of listFolder(folder)) {
    const [from, to] = [join(folder, name), join(theirs, name)];
    if (isStub(from) && !name.includes(".")) continue;
    if (!isStub(from)) {
      const displaces = existsSync(to) && readIfPresent(to) !== readIfPresent(from);
      if (displaces && !existsSync(`${to}.old`)) renameSync(to, `${to}.old`);
      cpSync(from, to, { recursive: true });
    }
    rmSync(from, { recursive: true });
  }
}

function writeIfDifferent(path: string, content: string): boolean {
  const isProgram = content.startsWith("#!");
  if (readIfPresent(path) === content && (!isProgram || isExecutable(path))) return false;
  writeAtomically(path, content, isProgram ? 0o755 : 0o644);
  return true;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
