// Types for weapons.js.

export function weapon(id: string): SVGGElement;
