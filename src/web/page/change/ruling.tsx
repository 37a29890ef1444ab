import { useState } from "preact/hooks";
import { type Change, type Finding, writerOf } from "../../../model/change/change.ts";
import { SYSTEM } from "../../../model/config.ts";
import { useCommand } from "../parts/dialog.tsx";
import { nameOf } from "../parts/labels.tsx";
import { Trouble } from "../parts/states.tsx";

export function RulingForm({ change, finding }: { change: Change; finding: Finding }) {
  const [text, setText] = useState("");
  const { run, isBusy, problem } = useCommand();
  const rule = async (side?: "driver" | "reviewer") => {
    if (await run("rule", { finding: finding.id, for: side, message: text.trim() || undefined })) setText("");
  };
  return (
    <div class="ruling">
      <textarea
        rows={1}
        aria-label="Your reason, or a direction of your own"
        placeholder="Your reason, or a direction of your own"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="actions">
        <button type="button" disabled={isBusy} onClick={() => rule("reviewer")}>
          Side with {nameOf(finding.by)}: fix it
        </button>
        {finding.by !== SYSTEM && (
          <button type="button" disabled={isBusy} onClick={() => rule("driver")}>
            Side with {nameOf(writerOf(change))}: waive it
          </button>
        )}
        <button type="button" disabled={isBusy || text.trim() === ""} onClick={() => rule()}>
          Give as a direction
        </button>
      </div>
      {problem && <Trouble problem={problem} />}
    </div>
  );
}
