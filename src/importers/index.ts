export { type LastImport, lastImportOf } from "./characters/gains.ts";
export { type CharacterImport, importCharacter } from "./characters/import.ts";
export { type Merged, mergeImport } from "./characters/merge.ts";
export { asStated } from "./characters/own.ts";
export { importPrices, type PriceImport, type PriceRow } from "./prices/import.ts";
export { importTable, type TableImport, type TableRow } from "./tables/import.ts";
export { IMPORT_LIMITS } from "./text.ts";
