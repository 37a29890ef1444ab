import { measureSync } from "../sync.js";
import { counted, median } from "../timing.js";

const FEW = 1000;

export default async function* ({ events }) {
  const many = events.at(-1);
  const [few, ms] = [median(await measureSync(FEW)), median(await measureSync(many))];
  yield { what: `a sync of ten events, with ${counted(FEW, "events")} before them`, ms: few };
  yield { what: `  with ${counted(many, "events")}, against that`, ms, value: ms / few, limit: 2 };
}
