import type { TurnResult } from "../../agents/turn.ts";
import { messageOf } from "../../system/errors.ts";
import { withCheckout } from "../../workspace/pool.ts";
import { prepareCheckout } from "../../workspace/prepare.ts";
import type { Context } from "../context.ts";
import { type TurnRequest, takeTurn } from "../turn.ts";
import type { Watch } from "../watched.ts";

/** A turn of talk in a pooled checkout of a commit, so that no worktree is touched. It never throws. */
export function takeReadOnlyTurn(
  context: Context,
  watch: Watch,
  request: Omit<TurnRequest, "cwd">,
): Promise<TurnResult> {
  return withCheckout(
    context,
    request.commit,
    { signal: watch.signal, owner: request.agent.name },
    async (checkout) => {
      const prepared = await prepareCheckout(context, checkout, watch);
      // Reading the code needs no dependencies.
      if (!prepared.ok) watch.onActivity({ kind: "note", text: prepared.error });
      return takeTurn(context, watch, { ...request, cwd: checkout.path });
    },
  ).catch((error): TurnResult => ({ ok: false, cause: "error", error: messageOf(error), usage: { durationMs: 0 } }));
}
