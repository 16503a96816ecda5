import type { ComponentChildren } from "preact";

/** SVG paths, 24 units square. */
export const ICONS = {
  die: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5.5 9h-11zM12 2v5M21 17l-3.5-1M3 17l3.5-1",
  person: "M12 3a4 4 0 100 8 4 4 0 000-8zM4 21c0-9 16-9 16 0z",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  flag: "M5 22V3M5 4h15l-4 5 4 5H5",
  book: "M4 19V5a2 2 0 012-2h14v14H6a2 2 0 000 4h14M9 8h7M9 12h4",
  sliders: "M4 6h16M4 12h16M4 18h16M9 4v4M15 10v4M8 16v4",
};

export interface Tab {
  id: string;
  title: string;
  icon?: string;
}

interface Props {
  label: string;
  tabs: readonly Tab[];
  current: string;
  addressOf(id: string): string;
}

/** The bar at the foot of a phone's screen, or at the top of a wider one. */
export function Tabs({ label, tabs, current, addressOf }: Props): ComponentChildren {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ id, title, icon }) => (
        <a key={id} href={addressOf(id)} aria-current={id === current ? "page" : undefined}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={icon} />
          </svg>
          {title}
        </a>
      ))}
    </nav>
  );
}
