import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { addStop } from "../../flows/drive/drive.ts";
import { pickChange } from "../../flows/pick.ts";
import type { Change } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { requireHandIn } from "../review/reply.ts";

export async function stop(context: Context, { id }: { id?: string }): Promise<Outcome> {
  const { caller, repo } = context;
  const isRunning = (change: Change) => {
    const isDriven =
      change.drive !== undefined && isHolderAlive(repo, change.drive.holder) && phaseOf(change) !== "approved";
    return change.attempts.length > 0 || (!change.hold && (isDriven || phaseOf(change) === "in-review"));
  };
  const stopped = await decideAndDispatch(context, (tx, found) => {
    const own = tx.state.changes.filter(
      (change) => change.clone === tx.clone && (caller.kind === "person" || change.writers.includes(caller.name)),
    );
    const named = id ? [pickChange(context, found, id, { described: "running", test: isRunning })] : own;
    for (const change of named) requireHandIn(context, change);
    const running = named.filter(isRunning);
    for (const change of running) addStop(tx, change, `by ${caller.kind === "person" ? "the person" : caller.name}`);
    return running;
  });
  return {
    data: { stopped: stopped.map((change) => change.id) },
    text:
      lines(
        ...stopped.map((change) => `Stopped ${change.id}: ${change.title}. \`gitcollab resume ${change.id}\` goes on.`),
      ) || "Nothing is running.",
  };
}
