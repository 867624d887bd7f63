export interface Renderer { render(text: string): string }
export type Options = { readonly [K in "title"]: string };
