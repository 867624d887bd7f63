import { Renderer } from "./types";

export default class Service {
  constructor(private readonly renderer: Renderer) {}
  run(text: string): string { return this.renderer.render(text); }
}
