/** The library has no types of its own. These are for the part of it that `xml.ts` uses. */
declare module "saxen" {
  export class Parser {
    on(event: "openTag", handler: (name: string, attributes: () => Record<string, string>) => void): void;
    on(event: "closeTag", handler: () => void): void;
    on(event: "text" | "cdata", handler: (text: string) => void): void;
    on(event: "error", handler: (error: Error) => void): void;
    parse(xml: string): void;
  }
}
