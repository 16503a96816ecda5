import type { Endpoint } from "../../http/endpoint.ts";
import { jsonSchemaOf } from "../../present/catalogue.ts";
import { ANSWERS } from "../openapi/schemas.ts";
import { type Block, code, fieldRows, fieldTable } from "./blocks.ts";

function operationBlocks({
  method,
  path,
  summary,
  description,
  key,
  query = {},
  body,
  example,
  answer,
}: Endpoint): Block[] {
  const sentences = [
    `${summary.replace(/\.$/, "")}.`,
    description,
    key && `Key: ${key}.`,
    body === "file" && "The body is the file itself.",
    ...Object.entries(query).map(([name, meaning]) => `${code(`?${name}=`)} ${meaning}`),
  ];
  return [
    { heading: code(`${method.toUpperCase()} ${path}`), level: 3 },
    { text: sentences.filter(Boolean).join(" ") },
    ...(body && body !== "file" ? fieldTable("Field", fieldRows(jsonSchemaOf(body))) : []),
    { text: `${example === undefined ? "" : `Example: ${code(example)}. `}Answer: ${answer}` },
  ];
}

/** Every route by its tag, then the shapes of the answers. */
export function routeBlocks(operations: readonly Endpoint[]): Block[] {
  const tags = [...new Set(operations.map(({ tag }) => tag))];
  return [
    ...tags.flatMap((tag): Block[] => [
      { heading: `Routes: ${tag}`, level: 2, id: `routes-${tag.toLowerCase().replace(/\W+/g, "-")}` },
      ...operations.filter((operation) => operation.tag === tag).flatMap(operationBlocks),
    ]),
    { heading: "Answers", level: 2, id: "answers" },
    ...Object.entries(ANSWERS).flatMap(([name, schema]): Block[] => [
      { heading: name, level: 3 },
      ...fieldTable("Field", fieldRows(schema)),
    ]),
  ];
}
