export { noticePage, wantsJson } from "./layout.ts";
export { type ReportView, reportPage } from "./report.ts";
