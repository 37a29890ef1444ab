import { existsSync, lstatSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import type { Checkout } from "../../git/checkout.ts";
import type { Project } from "../../git/repo.ts";
import type { Env } from "../../system/env.ts";
import { CollabError } from "../../system/errors.ts";
import { isWithin, readIfPresent } from "../../system/files.ts";
import { realPathOf } from "../../system/folders.ts";
import { sandboxFolder } from "../pool-paths.ts";
import { buildHome, toolchains } from "./home.ts";
import { type Link, linksOnTheWay, programPaths } from "./programs.ts";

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
  /** Links in hidden folders that lead to what the rules open. */
  links: Link[];
  cwd: string;
  home: string;
  temp: string;
}

// Besides the home folder: where agents, daemons and desktops keep their sockets and tickets.
const privateFolders = ["/tmp", "/var/tmp", "/run", "/var/run"];
const neededFromThem = ["/etc/resolv.conf", "/run/current-system", "/run/systemd/resolve"];
const credentialVariables = ["CODEX_HOME", "CLAUDE_CONFIG_DIR", "GNUPGHOME", "GH_CONFIG_DIR", "XDG_RUNTIME_DIR"];

export function buildPolicy(project: Project, checkout: Checkout, temp: string, env: Env, reach: Reach): Policy {
  const { repo, config } = project;
  const realHome = repo.env.HOME || homedir();
  const configured = (paths: string[]) => paths.map((path) => resolve(repo.home, path.replace(/^~(?=\/|$)/, realHome)));
  const [grantedRead, grantedWrite] = [configured(config.sandbox.read), configured(config.sandbox.write)];
  const hidden = [realHome, ...privateFolders, ...credentialVariables.flatMap((name) => repo.env[name] || [])].map(
    realPathOf,
  );
  const isPrivate = (path: string) => hidden.includes(realPathOf(path));
  const programs = [...toolchains.map((name) => join(realHome, name)), ...programPaths(env, realHome, hidden)];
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
  const rules = rulesOf(paths);
  const passed = [...paths.read, ...grantedWrite].filter(existsSync).flatMap((path) => linksOnTheWay(resolve(path)));
  const links = [...new Map(passed.map((one) => [one.path, one])).values()];
  return { rules, links: links.filter(({ path }) => accessTo(path, rules) === "none"), cwd, home, temp };
}

function rulesOf(paths: Record<Rule["access"], string[]>): Rule[] {
  const wanted = new Map<string, Rule["access"]>();
  for (const access of ["none", "read", "write"] as const) {
    for (const path of paths[access]) if (existsSync(path)) wanted.set(realPathOf(path), access);
  }
  wanted.delete("/");
  const rules: Rule[] = [];
  for (const [path, access] of [...wanted].sort(([a], [b]) => a.length - b.length)) {
    if (access !== accessTo(path, rules) || access === "none") rules.push({ path, access });
  }
  return rules;
}

function accessTo(path: string, rules: Rule[]): Rule["access"] {
  return rules.findLast((rule) => isWithin(rule.path, path))?.access ?? "read";
}
