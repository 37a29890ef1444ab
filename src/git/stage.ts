import { lstatSync, type Stats } from "node:fs";
import { CollabError } from "../system/errors.ts";
import { git, gitError, gitFields, gitLine, type Place, tryGit } from "./run.ts";

// One character a byte, so that a name that is not UTF-8 survives.
const asBytes = { encoding: "latin1" } as const;

/**
 * Stages every change, and gives the tree. `git add -A` will not do: it fails on the devices that a sandbox mounts over
 * protected names, and it runs git inside each submodule, under whatever config was planted there.
 */
export async function stageChanges(place: Place, isPrivate: (path: string) => boolean): Promise<string> {
  const [added, statuses] = await Promise.all([
    listAdded(place),
    gitFields(place, ["diff-files", "-z", "--name-status", "--no-renames", "--ignore-submodules=dirty"], asBytes),
  ]);
  const removed: string[] = [];
  const written = added.filter((path) => !isPrivate(readable(path)));
  for (let at = 0; at < statuses.length; at += 2)
    (statuses[at] === "D" ? removed : written).push(statuses[at + 1] ?? "");
  await updateIndex(place, ["--force-remove"], removed);
  await updateIndex(
    place,
    ["--add", "--remove", "--replace"],
    written.filter((path) => !statOf(place, path)?.isCharacterDevice()),
  );
  return gitLine(place, ["write-tree"]);
}

async function listAdded(place: Place): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--exclude-standard"];
  const result = await tryGit(place, args, asBytes);
  if (result.code !== 0 || result.stderr.includes("could not open directory")) throw gitError(args, result);
  const paths = result.stdout.split("\0").slice(0, -1);
  const nested = paths.find((path) => path.endsWith("/"));
  if (!nested) return paths;
  throw new CollabError(`${readable(nested)} is a git repository of its own, so its files cannot be committed`, {
    hint: `remove ${readable(nested)}.git, ignore the folder, or add it with \`git submodule add\``,
  });
}

async function updateIndex(place: Place, flags: string[], paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const octal = (byte: string) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const input = paths.map((path) => `"${path.replace(/[^\w./-]/g, octal)}"\n`).join("");
  await git(place, ["update-index", ...flags, "--stdin"], { input });
}

function statOf({ cwd }: Place, path: string): Stats | undefined {
  return lstatSync(Buffer.concat([Buffer.from(`${cwd}/`), Buffer.from(path, "latin1")]), { throwIfNoEntry: false });
}

function readable(path: string): string {
  return Buffer.from(path, "latin1").toString();
}
