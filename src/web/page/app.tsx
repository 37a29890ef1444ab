import type { ComponentType } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ChangeView } from "./change/change-view.tsx";
import { unreachable } from "./client/api.ts";
import { OverviewContext } from "./client/overview.ts";
import { onRing } from "./client/rings.ts";
import { type Route, useRoute } from "./client/route.ts";
import { useRead } from "./client/use-read.ts";
import { DialogHost } from "./parts/dialog.tsx";
import { Header, tabs } from "./parts/header.tsx";
import { Notices } from "./parts/notices.tsx";
import { Empty, Trouble } from "./parts/states.tsx";
import { SharedView } from "./share/shared-view.tsx";
import { Board } from "./views/board.tsx";
import { Changes } from "./views/changes.tsx";
import { Chat } from "./views/chat.tsx";
import { Decisions } from "./views/decisions.tsx";
import { NeedsYou, needsOf } from "./views/needs-you.tsx";
import { Search } from "./views/search.tsx";
import { Timeline } from "./views/timeline.tsx";

const views = new Map<string, ComponentType<Route>>([
  ["", NeedsYou],
  ["timeline", Timeline],
  ["changes", (route) => (route.id ? <ChangeView {...route} id={route.id} /> : <Changes {...route} />)],
  ["board", (route) => (route.id ? <SharedView id={route.id} /> : <Board {...route} />)],
  ["chat", Chat],
  ["decisions", Decisions],
  ["search", Search],
]);

export function App() {
  const route = useRoute();
  const { data: overview, problem } = useRead("overview", {}, "journal");
  const [isLost, setLost] = useState(false);
  useLayoutEffect(() => onRing(["ready", "lost"], (signal) => setLost(signal === "lost")), []);

  const waiting = overview ? needsOf(overview).length : 0;
  useEffect(() => {
    const place = route.id ?? tabs.find(({ view }) => view === route.view)?.label;
    document.title =
      (waiting ? `(${waiting}) ` : "") + [place, overview?.project, "gitcollab"].filter(Boolean).join(" · ");
  });
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (route.view !== "search") main.current?.focus({ preventScroll: true });
  }, [route.view, route.id]);

  const View = views.get(route.view) ?? Nowhere;
  const trouble = problem ?? (isLost && overview ? unreachable : undefined);
  return (
    <OverviewContext.Provider value={overview}>
      <Header route={route} project={overview?.project} waiting={waiting} />
      <main ref={main} tabIndex={-1}>
        {!overview && <h1 class="unseen">gitcollab</h1>}
        {trouble && <Trouble problem={trouble} />}
        {overview && <View key={route.id} {...route} />}
      </main>
      <footer>
        <kbd>1</kbd>–<kbd>{tabs.length}</kbd> views <kbd>j</kbd> <kbd>k</kbd> next and previous <kbd>/</kbd> search
      </footer>
      {overview && <Notices />}
      <DialogHost />
    </OverviewContext.Provider>
  );
}

function Nowhere() {
  return (
    <Empty title="There is no such view">
      <a href="#/">See what needs you</a>
    </Empty>
  );
}
