import { malformed, Refusal } from "../engine/refusal.ts";
import { quoted } from "../engine/words.ts";
import { readWorkbook, type Worksheet } from "./documents/workbook.ts";
import { checkFile } from "./identify.ts";
import { type Report, Reporter, type Words } from "./report.ts";
import { textOf } from "./text.ts";

/** The text of each sheet of a workbook. Any other file is one sheet with no name. */
export async function sheetsIn(file: Uint8Array): Promise<Worksheet[]> {
  const isZip = file[0] === 0x50 && file[1] === 0x4b && file[2] === 3;
  const sheets = isZip ? await readWorkbook(file) : [{ name: "", text: textOf(file) }];
  if (sheets.length === 0) throw malformed("empty-file", "There is nothing to import: the workbook is empty.");
  for (const { text } of sheets) checkFile(text);
  return sheets;
}

/** A sheet with a single column is most often a page of notes. */
function notesLast(sheets: readonly Worksheet[]): Worksheet[] {
  const hasColumns = ({ text }: Worksheet): boolean => /^(?:"(?:[^"]|"")*"|[^",\n]*),/.test(text.slice(0, 20_000));
  return [...sheets.filter(hasColumns), ...sheets.filter((sheet) => !hasColumns(sheet))];
}

/** Imports a text file, or the sheet of a workbook that `words` names, or else the first sheet that can be read. */
export async function importFile<T extends Report>(
  file: Uint8Array,
  words: Words | undefined,
  importText: (text: string) => T | Refusal,
): Promise<T> {
  const sheets = await sheetsIn(file);
  const reporter = new Reporter(words);
  const choices = sheets.map(({ name }) => name);
  const chosen = sheets.length > 1 ? reporter.answerTo("worksheet", choices) : undefined;
  const refusals: Refusal[] = [];
  const candidates = sheets.filter(({ name }) => chosen === undefined || name === chosen);
  for (const { name, text } of notesLast(candidates)) {
    const imported = importText(text);
    if (imported instanceof Refusal) {
      refusals.push(imported);
      continue;
    }
    if (sheets.length === 1) return imported;
    const sentence = `The workbook has ${sheets.length} sheets, and only ${quoted(name)} was read.`;
    reporter.ask({ word: "worksheet", label: "Which sheet?", text: sentence, choices }, name);
    const { warnings, questions = [] } = reporter.report();
    return {
      ...imported,
      warnings: [...warnings, ...imported.warnings],
      questions: [...questions, ...(imported.questions ?? [])],
    };
  }
  throw refusals[0];
}
