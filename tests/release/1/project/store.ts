import { record } from "audit";

export function save(note: string): void {
  record(note);
}
