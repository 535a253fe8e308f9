// Types for kept.js.

export const kept: { get(name: string): string | undefined; set(name: string, value: string): void };
