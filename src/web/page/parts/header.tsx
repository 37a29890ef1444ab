import { linkTo, type Route } from "../client/route.ts";
import { ThemeSwitch } from "./theme.tsx";

export const tabs = [
  { view: "", label: "Needs you" },
  { view: "timeline", label: "Timeline" },
  { view: "changes", label: "Changes" },
  { view: "board", label: "Board" },
  { view: "chat", label: "Chat" },
  { view: "decisions", label: "Decisions" },
];

export function Header({ route, project, waiting }: { route: Route; project?: string; waiting: number }) {
  const search = (event: SubmitEvent) => {
    event.preventDefault();
    const text = String(new FormData(event.target as HTMLFormElement).get("text")).trim();
    if (text) location.hash = linkTo("search", { text });
  };
  return (
    <header class="top">
      <span class="brand">
        <img src="/icon.svg" alt="gitcollab" width="20" height="20" />
        <bdi>{project ?? "gitcollab"}</bdi>
      </span>
      <nav aria-label="Views">
        {tabs.map(({ view, label }, at) => (
          <a
            key={view}
            href={linkTo(view)}
            aria-keyshortcuts={`${at + 1}`}
            aria-current={view === route.view && "page"}
          >
            {label}
            {view === "" && waiting > 0 && <span class="count">{waiting}</span>}
          </a>
        ))}
      </nav>
      <search>
        <form onSubmit={search}>
          <input
            type="search"
            name="text"
            placeholder="Search"
            aria-label="Search the history"
            aria-keyshortcuts="/"
            maxLength={1000}
            defaultValue={route.query.text}
          />
        </form>
      </search>
      <ThemeSwitch />
    </header>
  );
}
