import { oneLine } from "./text.ts";

/** What a handoff's commit message says. */
export interface HandoffMessage {
  intent: string;
  to: string[];
  ruledOut: string[];
  target?: string;
  prove: boolean;
}

const REFUSED = "Collab-Refused: commit hook";
const trailerLine = /^([a-z0-9][a-z0-9-]*)[ \t]*:[ \t]*(.*)$/i;
// Agents sign their commits with such a line, between the message and their Co-Authored-By.
const signature = /^\P{L}*(Generated|Created) (with|by) /iu;

/**
 * Nothing unless the message ends in trailers, one of which is `Collab-Status: read-only`. Git reads only the last
 * paragraph; here more paragraphs of trailers may follow, as they do after a second `-m`.
 */
export function parseHandoffMessage(message: string): HandoffMessage | undefined {
  const paragraphs = message
    .replace(/\r\n?/g, "\n")
    .trim()
    .split(/\n\s*\n/);
  for (let at = paragraphs.length - 1; at > 0; at--) {
    const trailers = parseTrailers(paragraphs[at] ?? "");
    if (!trailers) return undefined;
    const values = (key: string) => trailers.filter(([name]) => name === key).map(([, value]) => value);
    const status = values("collab-status").at(-1);
    if (status === undefined) continue;
    if (status.toLowerCase() !== "read-only") return undefined;
    return {
      intent: paragraphs.slice(0, at).join("\n\n"),
      to: values("collab-to").flatMap((value) => value.split(/[\s,]+/).filter(Boolean)),
      ruledOut: values("collab-ruled-out"),
      target: values("collab-target").at(-1),
      prove: values("collab-prove").some((value) => /^(yes|true)$/i.test(value)),
    };
  }
  return undefined;
}

/** Whether a message has the trailer in a place where it does not count, and does not merely quote it. */
export function isNearMiss(message: string): boolean {
  const unquoted = message.split(/^```.*$/m).filter((_, at) => at % 2 === 0);
  const hasLine = unquoted.some((text) => /(^|\\n)collab-status:[ \t]*read.?only[ \t]*$/im.test(text));
  return hasLine && !parseHandoffMessage(message);
}

/** For a handoff that gitcollab makes itself, whose change has its reviewers and its target already. */
export function plainHandoff({ intent, ruledOut = [] }: { intent: string; ruledOut?: string[] }): HandoffMessage {
  return { intent, to: [], ruledOut, prove: false };
}

export function formatHandoffMessage({ intent, to, ruledOut, target, prove }: HandoffMessage): string {
  const trailers = [
    "Collab-Status: read-only",
    ...(to.length > 0 ? [`Collab-To: ${to.join(", ")}`] : []),
    ...(target ? [`Collab-Target: ${target}`] : []),
    ...(prove ? ["Collab-Prove: yes"] : []),
    ...ruledOut.map((text) => `Collab-Ruled-Out: ${text}`),
  ];
  return `${intent.replace(/\r\n?/g, "\n").trim()}\n\n${trailers.map(oneLine).join("\n")}\n`;
}

/** For a driver's work that a commit hook refused, and that is committed only so that nothing is lost. */
export function formatRefusedMessage({ intent }: HandoffMessage): string {
  return `${intent.split("\n")[0]}\n\n${REFUSED}`;
}

export function isRefusedMessage(message: string): boolean {
  return message.trimEnd().endsWith(`\n${REFUSED}`);
}

function parseTrailers(paragraph: string): [string, string][] | undefined {
  const lines = paragraph
    .replace(/\n[ \t]+/g, " ")
    .split("\n")
    .filter((line) => !line.startsWith("#") && !(/ated /i.test(line) && signature.test(line)));
  const trailers = lines.flatMap((line): [string, string][] => {
    const [, name, value] = trailerLine.exec(line) ?? [];
    return name === undefined ? [] : [[name.toLowerCase(), (value ?? "").trim()]];
  });
  // Like git, allow other lines beside a Signed-off-by.
  return trailers.length === lines.length || trailers.some(([name]) => name === "signed-off-by") ? trailers : undefined;
}
