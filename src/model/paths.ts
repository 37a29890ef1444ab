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

/** Whether two patterns are known to share a path. */
export function overlaps(one: string, other: string): boolean {
  return covers(one, other) || covers(other, one);
}
