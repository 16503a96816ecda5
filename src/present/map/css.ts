import { LOOKS } from "./looks.ts";

/** The styles of a drawing. `pick` makes one CSS colour of a light theme's and a dark theme's. */
function stylesWith(pick: (light: string, dark: string) => string): string {
  const paper = pick(LOOKS.normal.light, LOOKS.normal.dark);
  const ink = pick("#2f291f", "#eee7d4");
  const way = pick("#17508c", "#8ec2ff");
  const harm = pick("#a8231a", "#ff9c8a");
  const fire = pick("#e9a824", "#f3c35b");
  const grounds = Object.entries(LOOKS).map(
    ([look, { light, dark }]) => `.hex-${look} .hex-ground { fill: ${pick(light, dark)}; }`,
  );
  return `
.hex-map { text-anchor: middle; stroke-linecap: round; stroke-linejoin: round; }
.hex-map text { fill: ${ink}; }
.hex .hex-ground { stroke: ${pick("#a2977c", "#6b685a")}; }
${grounds.join("\n")}
.hex-tint { fill-opacity: 0.55; }
.hex-hidden { fill: ${pick("#2a2622", "#000")}; fill-opacity: 0.42; }
.hex-road { fill: none; stroke: ${pick("#7a4a1c", "#e0b478")}; stroke-width: 3; stroke-dasharray: 7 5; }
.hex-river { fill: none; stroke: ${pick("#2f7fc4", "#5aa9ec")}; stroke-width: 5; }
.hex-symbol { font-size: 15px; }
.hex-stop { fill: none; stroke: ${harm}; stroke-width: 2; }
.hex-cursor { fill: none; stroke: ${ink}; stroke-width: 3.5; }
.hex-off .hex-ground { fill-opacity: 0.25; stroke-dasharray: 3 4; }
.hex-known { fill: none; stroke: ${ink}; stroke-width: 1.5; stroke-dasharray: 0.1 5; }
.hex-sign { fill: none; stroke: ${ink}; stroke-width: 1.4; stroke-opacity: 0.45; }
.hex-arduous .hex-sign { fill: ${ink}; fill-opacity: 0.3; }
.hex-number { font-size: 8px; fill-opacity: 0.75; }
.hex-danger { font-size: 11px; font-weight: 700; }
.hex-risky .hex-danger, .hex-deadly .hex-danger { fill: ${harm}; }
.hex-marks text { font-weight: 700; paint-order: stroke; stroke: ${paper}; }
.hex-place { fill: ${ink}; stroke: ${paper}; stroke-width: 1.5; }
.hex-step { color: ${way}; fill: none; stroke: currentColor; }
.hex-wrong { color: ${harm}; stroke-dasharray: 3 5; }
.hex-arrow { fill: currentColor; stroke: none; }
.hex-start { fill: none; stroke: ${way}; stroke-width: 3; }
.hex-goal { fill: ${fire}; stroke: ${ink}; stroke-width: 2; }
.hex-party { fill: ${way}; stroke: ${paper}; stroke-width: 2; }
.hex-map .hex-party-name text { fill: ${way}; }
.hex-camp path { fill: ${fire}; stroke: ${ink}; }
.hex-camp text { font-size: 9px; stroke-width: 3; }
.hex-encounter { fill: ${harm}; stroke: ${paper}; stroke-width: 1.6; }
`;
}

/** For a page. It follows the page's `color-scheme`, which should be `light dark`. */
export const HEX_MAP_CSS = `${stylesWith((light, dark) => `light-dark(${light}, ${dark})`)}
.hex-map { display: block; max-width: 100%; height: auto; margin-inline: auto; font-family: system-ui, sans-serif; user-select: none; }
.hex-map.hex-large { max-width: none; }
.hex-marks { pointer-events: none; }
`;

/** For a picture, whose renderer knows neither themes nor variables. Smoothing the edges of tiny hexes would double its time. */
export const PICTURE_CSS = `${stylesWith((light) => light)}.hex-overview { shape-rendering: crispEdges; }`;
