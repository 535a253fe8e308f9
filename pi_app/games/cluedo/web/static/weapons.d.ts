// Types for weapons.js.

export function pictureOf(id: string): string;
export function weapon(id: string): SVGGElement;
