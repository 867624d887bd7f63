export type * from "./types";
export * from "./renderers.js";
export * as text from "./renderers";
export { default as Service } from "./service";
