import type { Entry, EventOf } from "../events/event.ts";
import type { RaisedFinding } from "../events/parts.ts";
import { short } from "../ids.ts";
import { oneLine, printable } from "../text.ts";
import { proofOf, proofText } from "./proof.ts";

/** The text that an event adds to a commit's git note. */
export function noteFor(entry: Entry): { commit: string; text: string } | undefined {
  const carried = (from: string, what: string) =>
    `Same ${what} as ${short(from)}, so its review stands for this commit too.\n`;
  if (entry.type === "verdict") return { commit: entry.commit, text: verdictNote(entry) };
  if (entry.type === "moved") return { commit: entry.commit, text: carried(entry.from, "files") };
  if (entry.type === "handoff" && entry.carries) return { commit: entry.commit, text: carried(entry.carries, "patch") };
  const proof = entry.type === "checks" ? entry.proof : entry.type === "handoff" && proofOf(entry);
  return proof ? { commit: proof.commit, text: asNote(`Proof: ${oneLine(proofText(proof))}`) } : undefined;
}

export function citationOf({ file, line, missing }: Pick<RaisedFinding, "file" | "line" | "missing">): string {
  if (!file) return "";
  return `${oneLine(file)}${line ? `:${line}` : ""}${missing ? ` (no such ${missing})` : ""}`;
}

function verdictNote(verdict: EventOf<"verdict">): string {
  const { stat } = verdict;
  // Indented, so that nothing a reviewer wrote can pass for the first line of a verdict.
  const quoted = (text: string, pad: string) => text.replace(/^/gm, pad);
  const sections = [
    [`${verdict.status} from ${verdict.by}, round ${verdict.round} of ${verdict.change}`],
    [
      verdict.summary && quoted(verdict.summary, "  "),
      verdict.stated && `  (The reviewer stated ${verdict.stated}; the findings decide.)`,
    ],
    ...verdict.findings.map((finding) => [
      `  ${[finding.id, finding.severity, citationOf(finding), oneLine(finding.title)].filter(Boolean).join("  ")}`,
      finding.detail && quoted(finding.detail, "      "),
    ]),
    verdict.earlier.map(({ id, state, note }) => `  ${id}  ${state}${note ? `: ${oneLine(note)}` : ""}`),
    (verdict.ignored ?? []).map(
      ({ id, title }) => `  ${id}  raised again, but waived by the person: ${oneLine(title)}`,
    ),
    [
      ...verdict.checks.map(
        ({ name, command, exitCode }) => `Check: ${oneLine(`${name} (${command})`)} exited ${exitCode}`,
      ),
      ...(verdict.commands ?? []).map(
        ({ command, seen }) => `Says it ran: ${oneLine(command)}${seen === false ? " (not seen)" : ""}`,
      ),
      `Base: ${verdict.base}`,
      `Commit: ${verdict.commit}`,
      `Tree: ${verdict.tree}`,
      `Files: ${stat.files} (+${stat.added} -${stat.removed})`,
      `Event: ${verdict.id} at ${verdict.at}`,
    ],
  ];
  const text = sections
    .map((section) => section.filter(Boolean).join("\n"))
    .filter(Boolean)
    .join("\n\n");
  return asNote(text);
}

function asNote(text: string): string {
  return `${printable(text).replace(/[ \t]+$/gm, "")}\n`;
}
