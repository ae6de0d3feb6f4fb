// All that a program may rely on, as lines that can be compared one by one.
import type { Command } from "commander";
import { Entry } from "../../shared/entry.ts";
import { ANCHOR_TYPES, COMMON_FIELDS, FIELDS, KINDS } from "../../shared/kinds.ts";
import { Run, Standing } from "../../shared/run.ts";
import { STATUS_OF_REASON } from "../../shared/statuses.ts";
import { buildProgram } from "../cli/program.ts";
import { isObject } from "../model/json.ts";

export interface Schema {
  type?: string | string[];
  nullable?: boolean;
  enum?: string[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
}

type Content = { content?: Record<string, { schema: Schema }> };

export interface OpenApi {
  paths: Record<
    string,
    Record<
      string,
      {
        parameters?: { in: string; name: string; required: boolean; schema: Schema }[];
        requestBody?: Content;
        responses: Record<string, Content>;
      }
    >
  >;
}

/** Shapes that many answers share are listed once, under their names. */
const NAMED = Object.entries({ Entry, Run, Standing });

const nameOf = (keys: string[]) =>
  NAMED.find(([, { shape }]) => Object.entries(shape).every(([key, type]) => keys.includes(key) || type.isOptional()));

export function schemaLines(at: string, schema: Schema, named = false): string[] {
  const { properties = {}, required = [], additionalProperties: values } = schema;
  const [name] = (!named && nameOf(Object.keys(properties))) || [];
  if (name) return [`${at}: ${name}`, ...schemaLines(name, schema, true)];
  const types = schema.enum?.map((value) => `"${value}"`) ?? [schema.type ?? []].flat();
  return [
    ...types
      .filter((type) => type !== "object" && type !== "array")
      .map((type) => `${at}: ${type}${schema.nullable ? " or null" : ""}`),
    ...(schema.anyOf ?? []).flatMap((choice) => schemaLines(at, choice)),
    ...(schema.items ? schemaLines(`${at}[]`, schema.items) : []),
    ...(typeof values === "object" ? schemaLines(`${at}.*`, values) : []),
    ...Object.entries(properties).flatMap(([key, value]) =>
      schemaLines(`${at}.${key}${required.includes(key) ? "" : "?"}`, value),
    ),
  ];
}

/** For an answer that has no schema. */
export function valueLines(at: string, value: unknown): string[] {
  if (Array.isArray(value)) return [`${at}: list`, ...value.flatMap((item) => valueLines(`${at}[]`, item))];
  if (!isObject(value)) return value === null ? [] : [`${at}: ${typeof value}`];
  const [name, schema] = nameOf(Object.keys(value)) ?? [];
  schema?.parse(value);
  const own = Object.entries(value).filter(([key]) => !(schema && key in schema.shape));
  const step = (key: string) => (/^[0-9a-f]{10}$/.test(key) ? "ID" : key);
  return [
    ...(name ? [`${at}: ${name}`] : []),
    ...own.flatMap(([key, inner]) => valueLines(`${at}.${step(key)}`, inner)),
  ];
}

export function routeLines({ paths }: OpenApi): string[] {
  const bodyLines = (at: string, { content = {} }: Content = {}) =>
    Object.values(content).flatMap(({ schema }) => schemaLines(at, schema));
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { parameters = [], requestBody, responses }]) => {
      const route = `${method.toUpperCase()} ${path}`;
      return [
        route,
        ...parameters.flatMap((one) =>
          schemaLines(`${route} ${one.in} ${one.name}${one.required ? "" : "?"}`, one.schema),
        ),
        ...bodyLines(`${route} body`, requestBody),
        ...Object.entries(responses).flatMap(([status, response]) =>
          status < "400" ? bodyLines(`${route} ${status}`, response) : [`${route} ${status}`],
        ),
      ];
    }),
  );
}

export function commandsOf(parent: Command = buildProgram(), above = "waypost"): [name: string, command: Command][] {
  return parent.commands.flatMap((command) => {
    const name = `${above} ${command.name()}`;
    return command.commands.length ? commandsOf(command, name) : [[name, command] as [string, Command]];
  });
}

export const commandLines = (): string[] =>
  commandsOf().flatMap(([name, { registeredArguments, options }]) => [
    name,
    ...registeredArguments.map(
      ({ required, variadic }, at) =>
        `${name} argument ${at + 1}: ${required ? "needed" : "optional"}${variadic ? ", many" : ""}`,
    ),
    ...options.flatMap(({ short, long, required }) =>
      [short, long].filter(Boolean).map((flag) => `${name} ${flag}${required ? " VALUE" : ""}`),
    ),
  ]);

export const ledgerLines = (): string[] => [
  ...KINDS.flatMap((kind) => [
    `kind ${kind} needs: ${FIELDS[kind].needed.join(", ") || "nothing"}`,
    ...FIELDS[kind].optional.map((field) => `kind ${kind} takes: ${field}`),
  ]),
  ...COMMON_FIELDS.map((field) => `kind * takes: ${field}`),
  ...ANCHOR_TYPES.map((type) => `anchor ${type}`),
  ...Object.entries(STATUS_OF_REASON).map(([reason, status]) => `reason ${reason}: ${status}`),
];
