import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Change } from "../../../model/change/change.ts";
import { type Phase, phaseOf } from "../../../model/change/phase.ts";
import { PERSON } from "../../../model/config.ts";
import type { Proof } from "../../../model/events/change.ts";
import type { Status } from "../../../model/grades.ts";
import { ageText, timeText } from "../../../views/format.ts";
import { useOverview } from "../client/overview.ts";

export type Tone = "good" | "warn" | "bad" | "busy" | "calm";

const HUES = 6;

export function Badge({ tone = "calm", children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

const phaseTones: Partial<Record<Phase, Tone>> = {
  building: "busy",
  "in-review": "busy",
  "changes-requested": "warn",
  approved: "good",
  landed: "good",
  "needs-person": "bad",
  paused: "warn",
};

export function PhaseBadge({ change }: { change: Change }) {
  const phase = phaseOf(change);
  return <Badge tone={phaseTones[phase]}>{phase === "needs-person" ? "needs you" : phase.replace("-", " ")}</Badge>;
}

const statusTones = { APPROVED: "good", MINOR_ISSUES: "good", CHANGES_REQUESTED: "warn" } as const;

export function StatusBadge({ status }: { status: Status }) {
  return <Badge tone={statusTones[status]}>{status.toLowerCase().replace("_", " ")}</Badge>;
}

export function ProofBadge({ proof: { result } }: { proof: Proof }) {
  return result === "proved" ? <Badge tone="good">proved</Badge> : <Badge tone="warn">not proved</Badge>;
}

export function nameOf(who: string): string {
  return who === PERSON ? "you" : who;
}

/** Each agent keeps one colour in every view. */
export function useHue(): (who: string) => string {
  const { agents } = useOverview();
  return (who) => {
    const at = agents.findIndex(({ name }) => name === who);
    return at === -1 ? `hue-${who === PERSON ? "person" : "none"}` : `hue-${at % HUES}`;
  };
}

export function Who({ name }: { name: string }) {
  return <bdi class={`who ${useHue()(name)}`}>{nameOf(name)}</bdi>;
}

export function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {timeText(at, new Date())}
    </time>
  );
}

export function Age({ at }: { at: string }) {
  const [now, setNow] = useState(() => new Date());
  useEffect(() => {
    const timer = setInterval(() => setNow(new Date()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <time dateTime={at}>{ageText(at, now).replace(/\.\d/, "")}</time>;
}

export function Stat({ added, removed }: { added: number; removed: number }) {
  return (
    <span class="stat">
      <span class="good">+{added}</span> <span class="bad">−{removed}</span>
    </span>
  );
}

/** Control characters and those that hide or reorder text. */
const unseen = /((?![\t\u200c\u200d])[\p{Cc}\p{Cf}\u2028\u2029])/u;

/** Code or a file's name, with nothing in it hidden from the person who judges it. */
export function reveal(text: string): ComponentChildren {
  if (!unseen.test(text)) return text;
  const nameFor = (part: string) =>
    part === "\r" ? "CR" : `U+${part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  return text.split(unseen).map((part, at) => (at % 2 ? <mark key={at}>{nameFor(part)}</mark> : part));
}
