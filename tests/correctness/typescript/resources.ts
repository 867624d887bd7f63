import { open } from "node:fs/promises";

export async function thrown(path: string): Promise<Buffer> {
  const file = await open(path); // expect: resource-leak
  const content = await file.readFile();
  await file.close();
  return content;
}

export async function managed(path: string): Promise<Buffer> {
  await using file = await open(path); // expect: clean
  return await file.readFile();
}

export async function late(path: string): Promise<void> {
  const file = await open(path);
  await file.close();
  await file.readFile(); // expect: use-after-close
}
