import type { Context } from "../../flows/context.ts";
import { examine } from "../../flows/set-up/doctor.ts";
import { Exit } from "../../system/errors.ts";
import { doctorText } from "../../views/set-up/doctor.ts";
import type { Outcome } from "../definition.ts";

export async function doctor(context: Context): Promise<Outcome> {
  const diagnoses = await examine(context);
  const ok = diagnoses.every(({ severity }) => severity !== "error");
  return { data: { ok, diagnoses }, text: doctorText(diagnoses), exit: ok ? Exit.done : Exit.failed };
}
