import type { Renderer } from "./types";

export class Mirror implements Renderer {
  render(text: string): string { return text; }
}
export class Shutter implements Renderer {
  render(text: string): string { return "closed"; }
}
