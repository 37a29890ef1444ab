import { useEffect, useState } from "preact/hooks";
import type { Job } from "../../jobs.ts";
import { awaitedJobs, jobEvents } from "../client/commands.ts";
import { useRead } from "../client/use-read.ts";
import { Trouble } from "./states.tsx";

const SUCCESS_SHOWN_MS = 8000;

/** The commands that are running, and how those ended that this tab started or saw running. */
export function Notices() {
  const { data: jobs = [] } = useRead("jobs", {}, "jobs");
  const [shown, setShown] = useState<Record<string, boolean>>({});
  const mark = (id: string, isShown: boolean) => setShown((old) => ({ ...old, [id]: isShown }));
  useEffect(() => {
    for (const name of ["show", "hide"])
      jobEvents.addEventListener(name, (event) => mark((event as CustomEvent).detail, name === "show"));
  }, []);
  useEffect(() => {
    for (const { id, result } of jobs) if (!result && !(id in shown)) mark(id, true);
  }, [jobs]);
  return (
    <aside class="notices" aria-label="Notices" aria-live="polite">
      {jobs
        .filter(({ id }) => shown[id] && !awaitedJobs.has(id))
        .map((job) => (
          <Notice key={job.id} job={job} dismiss={() => mark(job.id, false)} />
        ))}
    </aside>
  );
}

function Notice({ job: { command, progress, result }, dismiss }: { job: Job; dismiss(): void }) {
  // A result ends with what matters most; the rest, and the next step, are on the page already.
  const text =
    result && "text" in result
      ? result.text
          .split("\n\n")
          .at(-1)
          ?.replace(/\nnext: .*/g, "")
      : undefined;
  const isRoutine = result && "text" in result && result.exit === 0 && !/^(note|warning):/m.test(text ?? "");
  useEffect(() => {
    const timer = isRoutine ? setTimeout(dismiss, SUCCESS_SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isRoutine]);
  return (
    <div class="notice">
      <div>
        <p class="muted">
          {!result && <span class="pulse" />} <code>gitcollab {command}</code> {!result && "is running"}
        </p>
        {result && "error" in result ? <Trouble problem={result} /> : <p class="prose clipped">{text ?? progress}</p>}
      </div>
      {result && (
        <button type="button" class="plain" aria-label="Dismiss" onClick={dismiss}>
          ×
        </button>
      )}
    </div>
  );
}
