import { existsSync, lstatSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { Project } from "../../git/repo.ts";
import type { Env } from "../../system/env.ts";
import { CollabError } from "../../system/errors.ts";
import { isWithin, readIfPresent } from "../../system/files.ts";
import { realPathOf } from "../../system/folders.ts";
import { type Checkout, sandboxFolder } from "../pool-paths.ts";
import { buildHome, toolchains } from "./home.ts";

export interface Reach {
  read?: string[];
  write?: string[];
}

export interface Rule {
  path: string;
  access: "none" | "read" | "write";
}

/** The whole disk is readable, but for the rules. They come shortest path first, and a later one wins. */
export interface Policy {
  rules: Rule[];
  cwd: string;
  home: string;
  temp: string;
}

// Besides the home folder: where agents, daemons and desktops keep their sockets and tickets.
const privateFolders = ["/tmp", "/var/tmp", "/run", "/var/run"];
const neededFromThem = ["/etc/resolv.conf", "/run/current-system", "/run/systemd/resolve"];
const credentialVariables = ["CODEX_HOME", "CLAUDE_CONFIG_DIR", "GNUPGHOME", "GH_CONFIG_DIR", "XDG_RUNTIME_DIR"];
const toolchainVariable =
  /(_HOME|_ROOT|_DIR|PREFIX|^GOROOT|CERTS?|CERT_FILE|CAFILE|CAINFO|CAPATH|BUNDLE|BROWSERS_PATH)$/i;

export function buildPolicy(project: Project, checkout: Checkout, temp: string, env: Env, reach: Reach): Policy {
  const { repo, config } = project;
  const realHome = repo.env.HOME || homedir();
  const configured = (paths: string[]) => paths.map((path) => resolve(repo.home, path.replace(/^~(?=\/|$)/, realHome)));
  const [grantedRead, grantedWrite] = [configured(config.sandbox.read), configured(config.sandbox.write)];
  const hidden = [realHome, ...privateFolders, ...credentialVariables.flatMap((name) => repo.env[name] || [])];
  const isPrivate = (path: string) => hidden.some((folder) => realPathOf(folder) === realPathOf(path));
  const programs = [...toolchains.map((name) => join(realHome, name)), ...programFolders(env, realHome)];
  const shared = programs.filter((path) => !isPrivate(path));
  const folder = sandboxFolder(project, checkout.path);
  const npmrc = repo.env.NPM_CONFIG_USERCONFIG ?? repo.env.npm_config_userconfig;
  const linked = [...grantedRead, ...grantedWrite, ...shared];
  const { home, cacheFolder, certificates } = buildHome(realHome, folder, linked, npmrc);

  const cwd = realPathOf(checkout.path);
  const link = join(cwd, ".git");
  if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() !== false) {
    throw new CollabError(`${link} was removed or replaced`, { hint: "restore it with `git worktree repair`" });
  }
  const lent = readIfPresent(join(repo.commonDir, "objects/info/alternates"))?.split("\n").filter(isAbsolute) ?? [];
  const readable = [...shared, ...certificates, ...neededFromThem, repo.commonDir, ...lent, link, ...grantedRead];
  const writable = [cwd, home, cacheFolder, temp, ...grantedWrite, ...(reach.write ?? [])];
  const paths = {
    none: hidden,
    read: [...readable, ...(reach.read ?? []).filter((path) => !isPrivate(path))],
    write: writable,
  };
  return { rules: rulesOf(paths), cwd, home, temp };
}

/** The folders on PATH, the installations that they belong to, and those that toolchain variables name. */
function programFolders(env: Env, realHome: string): string[] {
  const onPath = [...(env.PATH ?? "").split(delimiter).filter(isAbsolute), dirname(process.execPath)];
  const installations = onPath.filter((folder) => /^\.?bin$/.test(basename(folder))).map(dirname);
  // These keep credentials beside their programs, as ~/.cargo and ~/.local do. A prefix with its own `lib` does not.
  const isMixed = (folder: string) =>
    dirname(folder) === realHome && (basename(folder) === ".local" || !existsSync(join(folder, "lib")));
  const named = Object.entries(env).flatMap(([name, value = ""]) => (toolchainVariable.test(name) ? [value] : []));
  return [...onPath, ...installations.filter((folder) => !isMixed(folder)), ...named.filter(isAbsolute)];
}

function rulesOf(paths: Record<Rule["access"], string[]>): Rule[] {
  const wanted = new Map<string, Rule["access"]>();
  for (const access of ["none", "read", "write"] as const) {
    for (const path of paths[access]) if (existsSync(path)) wanted.set(realPathOf(path), access);
  }
  wanted.delete("/");
  const rules: Rule[] = [];
  for (const [path, access] of [...wanted].sort(([a], [b]) => a.length - b.length)) {
    const inherited = rules.findLast((rule) => isWithin(rule.path, path))?.access ?? "read";
    if (access !== inherited || access === "none") rules.push({ path, access });
  }
  return rules;
}
