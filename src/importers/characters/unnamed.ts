// Apart from the reader, as the page merges sheets and must not load its schemas.
export const UNNAMED = "Unnamed adventurer";
export const NO_NAME = `The file gives no name, so the character is called "${UNNAMED}" for now.`;
