import { isAbsolute, posix, relative, sep } from "node:path";
import type { Context } from "../../flows/context.ts";
import { usageError } from "../../system/errors.ts";

/** Typed paths and globs, as patterns from the top of the repository, which is where they are read from. */
export function parsePaths({ repo }: Context, lists: string[] = []): string[] {
  const typed = lists
    .flatMap((list) => list.split(","))
    .map((path) => path.trim())
    .filter(Boolean);
  const paths = typed.map((path) => {
    const inside = isAbsolute(path) ? relative(repo.cwd, path).split(sep).join("/") : path.replaceAll("\\", "/");
    const plain = posix.normalize(inside).replace(/\/$/, "");
    if (/^\.\.(\/|$)/.test(plain))
      throw usageError(`${path} is outside the repository`, "give paths from the repository's top");
    if (/[{}]/.test(plain))
      throw usageError(`${path} has braces, which are not expanded`, "name each path, or use * and **");
    if (plain.split("*").length > 10) throw usageError(`${path} has too many wildcards`, "name its folder");
    return plain;
  });
  return [...new Set(paths)];
}
