import type { ComponentChildren } from "preact";
import type { Area } from "../../present/map/shapes.ts";
import { Problem } from "../api.ts";
import { ProblemNote } from "../form/problem.tsx";
import { ChooseFile } from "../form/widgets.tsx";
import { useAction } from "../hooks.ts";
import { type Stored, stored } from "../store/stored.ts";

/** A picture under the grid. It is placed in the drawing's units, and never leaves the browser. */
export interface Underlay extends Area {
  readonly url: string;
}

/** A larger picture is shrunk to this many pixels a side, so that it fits in the browser's storage. */
const MAX_SIDE = 1_800;
const JPEG_QUALITY = 0.7;
const SLIDERS = [
  ["width", "Width"],
  ["height", "Height"],
  ["x", "Across"],
  ["y", "Down"],
] as const;

export function underlayOf(scope: string): Stored<Underlay | null> {
  return stored<Underlay | null>(`map-picture:${scope}`, {
    empty: null,
    isValid: (picture) => picture === null || picture.url.startsWith("data:image/"),
  });
}

export function placementOf({ x, y, width, height }: Underlay, seen: Area, scale: number): Record<string, string> {
  const pixels = (length: number): string => `${length * scale}px`;
  return { left: pixels(x - seen.x), top: pixels(y - seen.y), width: pixels(width), height: pixels(height) };
}

async function readPicture(file: File, area: Area): Promise<Underlay> {
  const image = await createImageBitmap(file).catch(() => undefined);
  if (!image) throw new Problem("That file is not a picture that this browser can show.");
  const shrink = Math.min(1, MAX_SIDE / Math.max(image.width, image.height));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width * shrink,
    height: image.height * shrink,
  });
  const context = canvas.getContext("2d");
  if (!context) throw new Problem("This browser can't shrink the picture.");
  // A JPEG has no transparency, and would turn it black.
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return {
    ...area,
    height: (area.width * image.height) / image.width,
    url: canvas.toDataURL("image/jpeg", JPEG_QUALITY),
  };
}

export function UnderlaySettings({ cell, area }: { cell: Stored<Underlay | null>; area: Area }): ComponentChildren {
  const picture = cell.get();
  const { run, problem } = useAction();
  const choose = ([file]: [File, ...File[]]): unknown =>
    run(async () => {
      const read = await readPicture(file, area);
      cell.update(() => read);
    });
  const side = Math.max(area.width, area.height);
  return (
    <>
      <p class="hint">
        Put a picture of your map under the grid, line it up, and paint over it. The picture stays in this browser.
      </p>
      {picture && (
        <div class="fields">
          {SLIDERS.map(([key, title]) => (
            <label key={key} class="field">
              {title}
              <input
                type="range"
                min={key === "x" || key === "y" ? -side / 2 : side / 8}
                max={key === "x" || key === "y" ? side / 2 : 2 * side}
                step={1}
                value={picture[key]}
                onInput={({ currentTarget: { valueAsNumber } }) =>
                  cell.update((now) => now && { ...now, [key]: valueAsNumber })
                }
              />
            </label>
          ))}
        </div>
      )}
      <div class="row">
        <ChooseFile accept="image/*" onFiles={choose}>
          Choose a picture
        </ChooseFile>
        {picture && (
          <button type="button" class="quiet danger" onClick={() => cell.update(() => null)}>
            Remove the picture
          </button>
        )}
      </div>
      <ProblemNote problem={problem} />
    </>
  );
}
