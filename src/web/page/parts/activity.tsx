import type { Running } from "../../reads/running.ts";
import { useOverview } from "../client/overview.ts";
import { linkToId } from "../client/route.ts";
import { useRead } from "../client/use-read.ts";
import { Age, Who } from "./labels.tsx";

const doing: Record<string, string> = {
  checks: "is checking",
  review: "is reviewing",
  build: "is building",
  plan: "is planning",
  debate: "is debating",
  chat: "is answering",
};

/** Who is at work, with the last things that they read and ran. */
export function AtWork({ running, isLinked }: { running: Running; isLinked?: boolean }) {
  const { id, agent, job, about, at } = running;
  const { changes, plans } = useOverview();
  const subject = isLinked ? [...changes, ...plans].find((each) => each.id === about) : undefined;
  return (
    <div class="at-work">
      <p>
        <span class="pulse" /> <Who name={agent} /> {doing[job] ?? job}{" "}
        {subject && <a href={linkToId(subject.id)}>{subject.title}</a>}{" "}
        <small>
          for <Age at={at} />
        </small>
      </p>
      <Transcript id={id} limit={6} isLive />
    </div>
  );
}

/** The turns that are running on one change or plan. */
export function AtWorkOn({ id }: { id: string }) {
  return useOverview()
    .running.filter(({ about }) => about === id)
    .map((running) => (
      <div key={running.id} class="card">
        <AtWork running={running} />
      </div>
    ));
}

export function Transcript({ id, limit, isLive }: { id: string; limit: number; isLive?: boolean }) {
  const { data: lines } = useRead("activity", { id, limit }, isLive ? "activity" : undefined);
  if (lines?.length) return <pre class="output">{lines.join("\n")}</pre>;
  return lines && !isLive ? <p class="muted">Nothing of this turn was recorded on this machine.</p> : null;
}
