import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { Env } from "../../system/env.ts";
import { isWithin } from "../../system/files.ts";
import { listFolder, realPathOf } from "../../system/folders.ts";

export interface Link {
  path: string;
  target: string;
}

const toolchainVariable =
  /(_HOME|_ROOT|_DIR|PREFIX|^GOROOT|CERTS?|CERT_FILE|CAFILE|CAINFO|CAPATH|BUNDLE|BROWSERS_PATH)$/i;

/** What the programs on PATH need: their folders and installations, and what toolchain variables name. */
export function programPaths(env: Env, realHome: string, hidden: string[]): string[] {
  const onPath = [...(env.PATH ?? "").split(delimiter).filter(isAbsolute), dirname(process.execPath)];
  // Links are followed only from the user's own folders: the system's are large, and lead nowhere hidden.
  const own = onPath.filter((folder) => hidden.some((place) => isWithin(place, realPathOf(folder))));
  const linked = own.flatMap((folder) => listFolder(folder).map((name) => join(folder, name))).filter(isLink);
  const binFolders = [...onPath, ...linked.map((link) => dirname(realPathOf(link)))].filter((folder) =>
    /^\.?bin$/.test(basename(folder)),
  );
  // These keep credentials beside their programs, as ~/.cargo and ~/.local do. A prefix with its own `lib` does not.
  const isMixed = (folder: string) =>
    dirname(folder) === realHome && (basename(folder) === ".local" || !existsSync(join(folder, "lib")));
  const installations = binFolders.map(dirname).filter((folder) => !isMixed(folder));
  const named = Object.entries(env).flatMap(([name, value = ""]) => (toolchainVariable.test(name) ? [value] : []));
  return [...new Set([...onPath, ...installations, ...named.filter(isAbsolute), ...linked])];
}

/** Every link that is passed on the way to a path that exists. */
export function linksOnTheWay(path: string): Link[] {
  if (realPathOf(path) === path) return [];
  const before = linksOnTheWay(dirname(path));
  const here = join(realPathOf(dirname(path)), basename(path));
  if (!isLink(here)) return before;
  const target = readlinkSync(here);
  return [...before, { path: here, target }, ...linksOnTheWay(resolve(dirname(here), target))];
}

function isLink(path: string): boolean {
  return existsSync(path) && lstatSync(path).isSymbolicLink();
}
