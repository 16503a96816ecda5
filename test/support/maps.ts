import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";

export const TEXT_MAPPER = `# The Fallow Marches
0101 light-green fields village "Fallow"
0102 green forest
0103 dark-green trees "Witch's Hut" 20
0201 grey mountain
0202 hill
0203 water
0101-0103 road
0201-0203 river
include gnomeyland.txt
`;

export const HEX_KEY = `The Marches: add your own hexes below,,,
,,,
Hex,Terrain,Feature,Description
A01,"Forest, King's Highway",TOWER OF THE CROW,"A hermit, who lies."
B02,Marsh,,
A01,Forest,Well,It is dry.
`;

/** A Worldographer file. Each of `columns` lists the indexes of its terrain. */
export function worldographer(
  orientation,
  columns = [
    [0, 1],
    [2, 0],
  ],
) {
  const tiles = columns.map(
    (column) => `<tilerow>\n${column.map((index) => `${index}\t1\t0\t0\t0\tZ`).join("\n")}\n</tilerow>`,
  );
  const xml = `<?xml version='1.0' encoding='utf-16'?>
<map type="WORLD" version="1.73" hexOrientation="${orientation}">
<terrainmap>Classic/Flat Forest Deciduous\t0\tClassic/Water Sea\t1\tClassic/Mountains\t2</terrainmap>
<tiles>${tiles.join("\n")}</tiles>
<features><feature type="Classic/Village" isGMOnly="false"><location x="150" y="150"/><label>Ash &amp; Ember</label></feature></features>
<labels><label isGMOnly="true"><location x="150" y="450"/>Kraken</label></labels>
</map>`;
  return gzipSync(Buffer.from(`\ufeff${xml}`, "utf16le").swap16());
}

/** Fetches a PNG, and reads its size from its header. */
export async function fetchPicture(url) {
  const answer = await fetch(url);
  const bytes = Buffer.from(await answer.arrayBuffer());
  if (answer.headers.get("content-type") !== "image/png" || bytes.toString("latin1", 1, 4) !== "PNG")
    throw new Error(`${url} is not a picture: ${answer.status} ${bytes}`);
  return {
    bytes,
    digest: createHash("sha256").update(bytes).digest("hex"),
    width: bytes.readUInt32BE(16),
    height: bytes.readUInt32BE(20),
  };
}

export const digestOf = async (url) => (await fetchPicture(url)).digest;

/** The picture that a chat tool shows for a link. */
export async function previewOf(link) {
  const [, url] = /property="og:image" content="(.+?)"/.exec(await (await fetch(link)).text()) ?? [];
  return url && fetchPicture(url.replaceAll("&amp;", "&"));
}
