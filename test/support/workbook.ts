import { strToU8, zipSync } from "fflate";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function cell(value, address) {
  if (typeof value === "number") return `<c r="${address}"><v>${value}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${value.replaceAll("&", "&amp;")}</t></is></c>`;
}

function rowsXml(rows) {
  const cells = (row, number) => row.map((value, at) => cell(value, String.fromCharCode(65 + at) + number)).join("");
  return rows.map((row, index) => `<row r="${index + 1}">${cells(row, index + 1)}</row>`).join("");
}

/** An .xlsx file. Each sheet is a list of rows, or the XML of its rows. A sheet whose name starts with _ is hidden. */
export function workbook(sheets, otherFiles = {}) {
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, at) => `<sheet name="${name}" r:id="s${at}"${name.startsWith("_") ? ' state="hidden"' : ""}/>`,
  );
  const related = names.map(
    (_, at) => `<Relationship Id="s${at}" Type="${RELATIONS}/worksheet" Target="worksheets/${at}.xml"/>`,
  );
  const files = {
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${related.join("")}</Relationships>`,
    ...otherFiles,
  };
  for (const [at, rows] of Object.values(sheets).entries()) {
    const data = typeof rows === "string" ? rows : rowsXml(rows);
    files[`xl/worksheets/${at}.xml`] = `<worksheet xmlns="${MAIN}"><sheetData>${data}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])));
}
