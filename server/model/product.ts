import path from "node:path";
import { fileURLToPath } from "node:url";
import { version } from "../../package.json";

declare const SOURCE_DIGEST: string | undefined;

export const VERSION: string = version;

/** Differs between builds, so that nothing worked out by other code is taken from the index. */
export const BUILD = typeof SOURCE_DIGEST === "string" ? SOURCE_DIGEST : `source-${performance.timeOrigin}`;

/** This file lies two folders down, both as source and in dist/bundles. */
export const PACKAGE_ROOT = path.resolve(fileURLToPath(import.meta.url), "../../..");
