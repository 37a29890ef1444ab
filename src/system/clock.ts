/** For deadlines and durations. Node takes most of a millisecond to load `performance`, and this is there already. */
export function steadyMs(): number {
  return process.uptime() * 1000;
}
