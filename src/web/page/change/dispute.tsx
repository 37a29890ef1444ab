import { type Change, type Finding, writerOf } from "../../../model/change/change.ts";
import { positionsOf } from "../../../views/findings.ts";
import { plural } from "../../../views/style.ts";
import { useHue, Who } from "../parts/labels.tsx";
import { Cited, FindingHead, Thread } from "./finding.tsx";
import { citationIn } from "./places.ts";
import { RulingForm } from "./ruling.tsx";

/** A stuck finding: the code, both positions side by side, and the ruling. */
export function Dispute({ change, finding }: { change: Change; finding: Finding }) {
  const hueOf = useHue();
  const placed = citationIn(change, finding);
  const { reviewer, driver } = positionsOf(change, finding);
  const history = [{ by: finding.by, round: finding.round, says: "raised", text: finding.detail }, ...finding.thread];
  return (
    <div class="dispute">
      <FindingHead placed={placed} />
      <Cited placed={placed} />
      <div class="sides">
        <blockquote class={hueOf(finding.by)}>
          <p>
            <Who name={finding.by} /> <small>objects</small>
          </p>
          <p class="prose">{reviewer || finding.title}</p>
        </blockquote>
        <blockquote class={hueOf(writerOf(change))}>
          <p>
            <Who name={writerOf(change)} />{" "}
            <small>{driver && (driver.says === "fixed" ? "says it is fixed" : "declines")}</small>
          </p>
          <p class={driver ? "prose" : "muted"}>{driver?.text ?? "Has not answered."}</p>
        </blockquote>
      </div>
      {history.length > 2 && (
        <details>
          <summary>All {plural(history.length, "remark")}</summary>
          <Thread remarks={history} />
        </details>
      )}
      <RulingForm change={change} finding={finding} />
    </div>
  );
}
