// Types for the parts of things.js that checked files use.

import type { Setting } from "./types.js";

export function loadFaces(
  setting: Setting,
): Promise<(thing: { id: string; name: string; short: string }) => [Element, Element]>;
