// Generates api.d.ts from openapi.yaml, so that `tsc` can check the page against the API.

import { writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

const { factory } = ts;

/** Types an amount as `Amount` in a request, where it has a maximum, and as a string of digits in an answer. */
function transform({ type, format, maximum }) {
  const types = [type].flat();
  if (format !== "double") return undefined;
  const amount = factory.createTypeReferenceNode(maximum === undefined ? "string" : "Amount");
  const nothing = factory.createLiteralTypeNode(factory.createNull());
  return types.includes("null") ? factory.createUnionTypeNode([amount, nothing]) : amount;
}

const inject = 'import type { Amount } from "../../service/tjueen/page/static/js/amounts.js";';
const spec = new URL("../../openapi.yaml", import.meta.url);
const types = await openapiTS(spec, { transform, inject, defaultNonNullable: false });
writeFileSync(new URL("api.d.ts", import.meta.url), astToString(types));
