import { useEffect, useState } from "preact/hooks";
import { short } from "../../../model/ids.ts";
import { plural } from "../../../views/style.ts";
import { FindingCard } from "../change/finding.tsx";
import type { Placed } from "../change/places.ts";
import { useRead } from "../client/use-read.ts";
import { Stat } from "../parts/labels.tsx";
import { Empty, Pending } from "../parts/states.tsx";
import { File } from "./file.tsx";

const FILES_AT_A_TIME = 200;

interface Props {
  from: string;
  to: string;
  findings: Placed[] | undefined;
  /** The finding to scroll to. */
  sought?: string;
}

/** The difference between two commits, with each finding at its line. */
export function Files({ from, to, findings, sought }: Props) {
  const { data, problem } = useRead("comparison", { from, to });
  const [limit, setLimit] = useState(FILES_AT_A_TIME);
  useEffect(() => {
    const card = sought ? document.getElementById(sought) : undefined;
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "center" });
  }, [sought, data, findings === undefined]);
  if (!data || !findings) return <Pending problem={problem} />;

  const { files, sensitive } = data;
  const findingsIn = (path: string) => findings.filter(({ file }) => file === path);
  const shown = files.filter(({ path }, at) => at < limit || findingsIn(path).length > 0);
  const sum = (key: "added" | "removed") => files.reduce((total, file) => total + file[key], 0);
  return (
    <div class="stack">
      <p class="facts">
        <span>{plural(files.length, "file")}</span>
        <Stat added={sum("added")} removed={sum("removed")} />
        <code>
          git diff {short(from)} {short(to)}
        </code>
      </p>
      {findings
        .filter(({ file }) => !files.some(({ path }) => path === file))
        .map((placed) => (
          <FindingCard key={placed.finding.id} placed={placed} hasExcerpt />
        ))}
      {files.length === 0 && <Empty title="No difference">The two commits have the same files.</Empty>}
      {shown.map((file) => (
        <File
          key={file.path}
          file={file}
          findings={findingsIn(file.path)}
          isSensitive={sensitive.includes(file.path)}
        />
      ))}
      {shown.length < files.length && (
        <button type="button" class="older" onClick={() => setLimit(limit + FILES_AT_A_TIME)}>
          Show more of the {plural(files.length - shown.length, "other file")}
        </button>
      )}
    </div>
  );
}
