declare function pick(): boolean;

function find(id: number): string | undefined {
  return pick() ? String(id) : undefined;
}

export function returned(): number {
  return find(1).length; // expect: null-dereference
}

export function optional(text?: string): number {
  return text.length; // expect: null-dereference
}

export function defaulted(text: string | undefined = "a"): number {
  return text.length; // expect: clean
}

export function asserted(): number {
  return find(1)!.length; // expect: clean
}

export function assertedEarlier(): number {
  const text = find(1)!;
  return text.length; // expect: clean
}

export function cast(): number {
  return (find(1) as string).length; // expect: clean
}

export function exhaustive(kind: "a" | "b"): string {
  switch (kind) {
    case "a":
      return "x";
    case "b":
      return "y";
  }
}

export const length = exhaustive("a").length; // expect: clean

export function tested(error: Error | null): string {
  return error instanceof Error ? error.message : ""; // expect: clean
}

type MaybeOwner = { name: string } | null;
async function loadOwner(id: string): Promise<MaybeOwner> {
  return JSON.parse(id);
}
export async function ownerName(id: string) {
  return (await loadOwner(id)).name; // expect: null-dereference
}
export function laterOwner(id: string) {
  return loadOwner(id).then((owner) => owner?.name); // expect: clean
}

function pick(wanted: true): string;
function pick(wanted: boolean): string | undefined {
  return JSON.parse(`${wanted}`);
}
pick(true).trim(); // expect: clean
