/** Whether a path is the pattern, lies under it, or matches its `*`, `**` and `?`. */
export function covers(pattern: string, path: string): boolean {
  if (pattern === "." || path === pattern || path.startsWith(`${pattern}/`)) return true;
  if (!/[*?]/.test(pattern)) return false;
  const wildcards: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
  const source = pattern.replace(/(\*\*\/)+|\*{2,}|[*?]|[\\^$.+()[\]{}|]/g, (part) =>
    part.startsWith("**") ? (wildcards[part.endsWith("/") ? "**/" : "**"] as string) : (wildcards[part] ?? `\\${part}`),
  );
  return new RegExp(`^${source}(/|$)`, "s").test(path);
}

/** The paths in a model's list of files, without the remarks that follow them. */
export function pathsIn(files: string[]): string[] {
  return files.map((file) => file.replace(/(:\s| \(| [-–—] ).*/s, "").replaceAll("`", ""));
}

/** Whether two patterns are known to share a path. */
export function overlaps(one: string, other: string): boolean {
  return covers(one, other) || covers(other, one);
}

/** The same, and also where each has wildcards that the other could meet, such as a glob and a folder within its reach. */
export function mayShare(one: string, other: string): boolean {
  if (overlaps(one, other)) return true;
  if (!/[*?]/.test(one + other)) return false;
  const namesMeet = (a: string, b: string) => meet([...a], [...b], "*", (x, y) => x === y || x === "?" || y === "?");
  return meet(partsOf(one), partsOf(other), "**", namesMeet);
}

/** A last part with no extension is taken for a folder, which covers all below it. */
function partsOf(pattern: string): string[] {
  const parts = pattern.split("/").flatMap((part) => (part !== "**" && part.includes("**") ? ["**", part] : part));
  return /[^/]\.[^/]+$/.test(pattern) ? parts : [...parts, "**"];
}

/** Whether one sequence can match both lists, in which `any` stands for any number of items. */
function meet(a: string[], b: string[], any: string, isSame: (x: string, y: string) => boolean): boolean {
  const seen = new Set<string>();
  const from = (i: number, j: number): boolean => {
    if (i > a.length || j > b.length || seen.size === seen.add(`${i} ${j}`).size) return false;
    const [x, y] = [a[i], b[j]];
    if (x === any || y === any) return from(i + 1, j) || from(i, j + 1);
    if (x === undefined || y === undefined) return x === y;
    return isSame(x, y) && from(i + 1, j + 1);
  };
  return from(0, 0);
}
