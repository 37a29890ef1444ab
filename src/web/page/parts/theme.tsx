const root = document.documentElement;

export function restoreTheme(): void {
  root.dataset.theme = localStorage.getItem("theme") ?? "system";
}

export function ThemeSwitch() {
  const flip = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const other = system === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme === other ? "system" : other);
    restoreTheme();
  };
  return (
    <button type="button" class="plain" onClick={flip} title="Light or dark" aria-label="Switch between light and dark">
      <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.4" />
        <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
      </svg>
    </button>
  );
}
