import type { EventOf } from "../../model/events/event.ts";
import { bold, dim, indent, lines } from "../style.ts";

/** The command is shown word by word, as it would run. */
export function proposalText({ id, by, name, role, cli, command, model, text }: EventOf<"proposed">): string {
  const program = `${command ? JSON.stringify(command) : `the ${cli} CLI`}${model ? `, with the model ${JSON.stringify(model)}` : ""}`;
  return lines(
    `${bold(id)}  ${by} proposes the agent ${name}, as a ${role}`,
    indent(lines(`${dim("runs:")} ${program}`, `${dim("why:")} ${text}`)),
  );
}
