import { expect, test } from "vitest";
import * as z from "zod/mini";
import { eventSchema } from "../../src/model/events/event.ts";

test("the published JSON Schema is current (`npx vitest run test/record/schema -u` rewrites it)", async () => {
  // As input, an event may have keys that this release does not know.
  const schema = z.toJSONSchema(eventSchema, { target: "draft-7", io: "input", reused: "ref" });
  const titled = { title: "gitcollab journal event, format 1", ...schema };
  await expect(`${JSON.stringify(titled, null, 2)}\n`).toMatchFileSnapshot("../../schema/event.schema.json");
});
