// Types for the parts of dom.js that checked files use.

type Attributes = Record<string, string | number | boolean>;

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes?: Attributes,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag];
export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes?: Attributes,
  ...children: (Node | string)[]
): SVGElementTagNameMap[Tag];
export function icon(drawing: SVGElement, radius?: number): SVGSVGElement;
export function byId(id: string): HTMLElement;
export function breadth(text: string): number;
export function stylesheet(url: string): Promise<unknown>;
