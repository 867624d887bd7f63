import legacy from "./legacy.cjs";

export * from "./middle.mjs";
export { default } from "./deep.mjs";
export { legacy };
export const render = (text) => "shadowed";
