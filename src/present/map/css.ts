import { LOOKS } from "./looks.ts";

const GROUNDS = Object.entries(LOOKS).map(
  ([look, { light, dark }]) => `.hex-${look} .hex-ground { fill: light-dark(${light}, ${dark}); }`,
);

/** Styles `drawChart`. It follows the page's `color-scheme`, which should be `light dark`. */
export const HEX_MAP_CSS = `
.hex-map {
  --hex-normal: light-dark(#f1ead2, #2c2d27);
  --hex-road: light-dark(#7a4a1c, #e0b478);
  --hex-river: light-dark(#2f7fc4, #5aa9ec);
  --hex-line: light-dark(#a2977c, #6b685a);
  --hex-ink: light-dark(#463e30, #ddd5c0);
  --hex-way: light-dark(#17508c, #8ec2ff);
  --hex-harm: light-dark(#a8231a, #ff9c8a);
  --hex-fire: light-dark(#e9a824, #f3c35b);
  display: block;
  max-width: 100%;
  height: auto;
  margin-inline: auto;
  font-family: system-ui, sans-serif;
  text-anchor: middle;
  stroke-linecap: round;
  stroke-linejoin: round;
  user-select: none;
}
.hex-map text { fill: var(--hex-ink); }
.hex-map.hex-large { max-width: none; }
.hex-ground { stroke: var(--hex-line); }
${GROUNDS.join("\n")}
.hex-tint { opacity: 0.55; }
.hex-hidden { fill: light-dark(#2a2622, #000); opacity: 0.42; }
.hex-road { fill: none; stroke: var(--hex-road); stroke-width: 3; stroke-dasharray: 7 5; }
.hex-river { fill: none; stroke: var(--hex-river); stroke-width: 5; }
.hex-symbol { font-size: 15px; }
.hex-stop { fill: none; stroke: var(--hex-harm); stroke-width: 2; }
.hex-cursor { fill: none; stroke: var(--hex-ink); stroke-width: 3.5; }
.hex-off .hex-ground { fill-opacity: 0.25; stroke-dasharray: 3 4; }
.hex-known { fill: none; stroke: var(--hex-ink); stroke-width: 1.5; stroke-dasharray: 0 5; }
.hex-sign { fill: none; stroke: var(--hex-ink); stroke-width: 1.4; opacity: 0.55; }
.hex-arduous .hex-sign { fill: var(--hex-ink); opacity: 0.4; }
.hex-name { font-size: 8px; }
.hex-danger { font-size: 11px; font-weight: 800; }
.hex-risky .hex-danger, .hex-deadly .hex-danger { fill: var(--hex-harm); }
.hex-marks { pointer-events: none; }
.hex-marks text { font-size: 9px; font-weight: 700; paint-order: stroke; stroke: var(--hex-normal); stroke-width: 3; }
.hex-step { color: var(--hex-way); fill: none; stroke: currentColor; stroke-width: 2.6; }
.hex-wrong { color: var(--hex-harm); stroke-width: 2; stroke-dasharray: 3 5; }
.hex-arrow { fill: currentColor; stroke: none; }
.hex-start { fill: var(--hex-normal); stroke: var(--hex-way); stroke-width: 3; }
.hex-goal { fill: var(--hex-fire); stroke: var(--hex-ink); stroke-width: 2; }
.hex-party { fill: var(--hex-way); stroke: var(--hex-normal); stroke-width: 1.5; }
.hex-camp path { fill: var(--hex-fire); stroke: var(--hex-ink); }
.hex-encounter { fill: var(--hex-harm); stroke: var(--hex-normal); stroke-width: 1.6; }
`;
