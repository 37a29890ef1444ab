import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Overview } from "../../reads/overview.ts";

export const OverviewContext = createContext<Overview | undefined>(undefined);

/** Views are drawn only once it has come. */
export function useOverview(): Overview {
  return useContext(OverviewContext) as Overview;
}
