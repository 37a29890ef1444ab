import { parsePatch } from "diff";

export interface Row {
  kind: "same" | "added" | "removed" | "gap" | "remark";
  text: string;
  /** Its number in the old file, and in the new. */
  before?: number;
  after?: number;
}

const kinds: Record<string, Row["kind"]> = { "+": "added", "-": "removed", "\\": "remark" };

/** One file's patch, line by line. */
export function rowsOf(patch: string): Row[] {
  const rows: Row[] = [];
  const headings = patch.split("\n").filter((line) => line.startsWith("@@ "));
  for (const { oldStart, newStart, lines } of hunksOf(patch)) {
    let [before, after] = [oldStart, newStart];
    rows.push({ kind: "gap", text: headings.shift()?.trimEnd() ?? "" });
    for (const line of lines) {
      const kind = kinds[line.charAt(0)] ?? "same";
      const [isOld, isNew] = [kind === "same" || kind === "removed", kind === "same" || kind === "added"];
      rows.push({
        kind,
        text: line.slice(1),
        before: isOld ? before++ : undefined,
        after: isNew ? after++ : undefined,
      });
    }
  }
  // Line endings are shown only where they differ, since that may be the whole change.
  const ended = rows.filter(({ kind }, at) => kind !== "gap" && kind !== "remark" && rows[at + 1]?.kind !== "remark");
  if (ended.every(({ text }) => text.endsWith("\r"))) for (const row of ended) row.text = row.text.slice(0, -1);
  return rows;
}

/** Where a line of the old file is in the new one. For a line that was removed, the line that took its place. */
export function followLine(patch: string, line: number): number {
  let shift = 0;
  for (const { oldStart, oldLines, newStart, newLines } of hunksOf(patch)) {
    if (line < oldStart) break;
    shift = newStart + newLines - (oldStart + oldLines);
  }
  const rows = rowsOf(patch);
  const at = rows.findIndex(({ before }) => before === line);
  if (at === -1) return line + shift;
  const hasPlace = ({ after }: Row) => after !== undefined;
  return (rows.slice(at).find(hasPlace) ?? rows.findLast(hasPlace))?.after ?? 1;
}

/** Git prints a change of type as two patches. Their headers are left out, since the paths are known. */
function hunksOf(patch: string) {
  return patch.split(/(?<=\n)(?=diff --git )/).flatMap((part) => {
    const start = part.indexOf("\n@@ ");
    return start === -1 ? [] : (parsePatch(part.slice(start + 1))[0]?.hunks ?? []);
  });
}
