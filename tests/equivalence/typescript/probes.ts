export function source<T>(value: T): T { return value; }
export function sanitize(value: unknown): string { return "safe"; }
export function sink(value: unknown): void { console.log(value); }
