import { type Change, lastRound } from "../../../model/change/change.ts";
import { short } from "../../../model/ids.ts";
import type { Landing } from "../../reads/landing.ts";
import { linkToId } from "../client/route.ts";
import { useRead } from "../client/use-read.ts";
import { Ask } from "../parts/dialog.tsx";
import { reveal, Stat } from "../parts/labels.tsx";
import { Pending, Trouble } from "../parts/states.tsx";
import { FindingList, RoundFacts, Sensitive } from "./summary.tsx";

const MAX_FILES = 40;

/** Shows all that would land. The command gets the commit that was shown, and refuses any other. */
export function Accept({ change, shown }: { change: Change; shown: string }) {
  const { id, target } = change;
  const commit = lastRound(change)?.commit ?? "";
  const { data, problem } = useRead("landing", { id });
  const top = data?.parts[0]?.change;
  const isSame = top !== undefined && lastRound(top)?.commit === commit;
  const needsOverride = isSame && data !== undefined && data.gaps.length > 0;
  return (
    <Ask
      title={`Land ${short(commit)} on ${target}?`}
      confirm={needsOverride ? "Land by override" : `Land on ${target}`}
      look={needsOverride ? "danger" : "primary"}
      command="accept"
      input={{ id, commit, yes: true }}
      shown={shown}
      isReady={isSame}
      fields={needsOverride ? [{ name: "override", label: "Why does it land all the same?", required: true }] : []}
    >
      {!data && <Pending problem={problem} />}
      {data && !isSame && (
        <Trouble problem={{ error: `${id} has a newer handoff`, hint: "close this, and look at it" }} />
      )}
      {data && isSame && <Contents landing={data} commit={commit} />}
    </Ask>
  );
}

function Contents({ landing: { parts, gaps, staleTip }, commit }: { landing: Landing; commit: string }) {
  return (
    <>
      {parts.length > 1 && <p class="callout busy">It is stacked, so {parts.length} changes land together.</p>}
      {parts.map(({ change, files, sensitive }) => (
        <section key={change.id} class="stack tight">
          <h3>
            <a href={linkToId(change.id)} target="_blank" rel="noreferrer">
              {change.title}
            </a>
          </h3>
          <RoundFacts change={change} />
          <ul class="file-list">
            {files.slice(0, MAX_FILES).map((file) => (
              <li key={file.path}>
                <code>{reveal(file.path)}</code> {file.isBinary ? <span class="stat">binary</span> : <Stat {...file} />}
              </li>
            ))}
            {files.length > MAX_FILES && <li>and {files.length - MAX_FILES} more</li>}
          </ul>
          <Sensitive paths={sensitive} />
          <FindingList change={change} inNewTab />
        </section>
      ))}
      {gaps.map((gap) => (
        <p key={gap} class="callout bad">
          {gap}
        </p>
      ))}
      {staleTip && (
        <label class="callout warn check">
          <input type="checkbox" name="onlyApproved" required />
          Its branch has moved on to {short(staleTip)}. Land {short(commit)} without the later commits.
        </label>
      )}
      <label class="check">
        <input type="checkbox" name="squash" /> Squash into one commit
      </label>
    </>
  );
}
