export const limit: number = 5; // expect: clean

export function overwritten(text: string): string {
  let result: string = text.trim(); // expect: dead-store
  result = text.toUpperCase();
  return result;
}

export function after(flag: boolean): number {
  if (flag) return 1;
  else throw new Error("no");
  return 2; // expect: unreachable-code
}

export function guarded(): number {
  try {
    return 1;
  } catch {
    return overwritten("a").length; // expect: clean
  }
}
