export { type CharacterImport, importCharacter } from "./characters/import.ts";
export { mergeImport } from "./characters/merge.ts";
export { asStated } from "./characters/own.ts";
export { importPrices, type PriceImport } from "./prices/import.ts";
export { importTable, type TableImport } from "./tables/import.ts";
