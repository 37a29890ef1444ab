import { green, paragraphs, table, yellow } from "../style.ts";

export interface UninstallReport {
  removed: string[];
  kept: { what: string; why: string }[];
}

export function uninstallText({ removed, kept }: UninstallReport): string {
  if (removed.length + kept.length === 0) return "gitcollab is not set up here, so there is nothing to remove.";
  return paragraphs(
    table([
      ...removed.map((what) => [green("removed"), what]),
      ...kept.map(({ what, why }) => [yellow("kept"), `${what}: ${why}`]),
    ]),
    "The records stay in refs/collab/ and refs/notes/collab, and `gitcollab init` takes them up again.",
  );
}
